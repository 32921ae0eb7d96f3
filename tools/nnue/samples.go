package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/xiangqi/board"
	"github.com/duel/duel/internal/xiangqi/engine"
	"github.com/duel/duel/internal/xiangqi/engine/nnue"
	"github.com/duel/duel/xiangqi"
)

// expectation turns the network's output into a share of the points.
func expectation(output float64) float64 { return 1 / (1 + math.Exp(-output)) }

// sample is a quiet position, and the share of the points that it was worth to the side to move.
type sample struct {
	// features are as that side sees them.
	features [32]uint16
	pieces   uint8
	// material is that side's lead, in the unit of the output.
	material float32
	target   float32
}

// keptBack is how many games there are for each that is not trained on, to measure the error by.
const keptBack = 50

type dataset struct{ training, validation []sample }

func (d *dataset) read(path string, foresight float64) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for number := 1; ; number++ {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil // A line with no end is still being written.
		}
		if err != nil {
			return err
		}
		samples, err := samplesOf(line, foresight)
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		if number%keptBack == 0 {
			d.validation = append(d.validation, samples...)
		} else {
			d.training = append(d.training, samples...)
		}
	}
}

// No search sees that a lead cannot be turned into a win. So where a game is drawn after many plies with no capture,
// the result counts for much more in all of those.
const (
	leastStuckPlies = 40
	stuckForesight  = 0.97
)

var pointsForRed = map[xiangqi.Result]float64{xiangqi.RedWins: 1, xiangqi.Draw: 0.5, xiangqi.BlackWins: 0}

// samplesOf reads one game. A position's target is a mean of the scores that followed it, each counting foresight
// times the one before, and at last of the result. That is far less noisy than the result, and sees further than
// the search did.
func samplesOf(line string, foresight float64) ([]sample, error) {
	fields := strings.Split(strings.TrimSpace(line), "\t")
	if len(fields) != 3 {
		return nil, errors.New("a game needs a start, moves and a result")
	}
	position, err := xiangqi.ParseFEN(fields[0])
	if err != nil {
		return nil, err
	}
	b := engine.BoardOf(position)
	var samples []sample
	var scores []float64
	lastCapture := -1
	for text := range strings.FieldsSeq(fields[1]) {
		moveText, scoreText, _ := strings.Cut(text, ":")
		move, moveErr := xiangqi.ParseMove(moveText)
		score, scoreErr := strconv.ParseFloat(scoreText, 64)
		if err := errors.Join(moveErr, scoreErr); err != nil {
			return nil, err
		}
		packed := engine.MoveOf(move)
		if !b.IsLegal(packed) {
			return nil, fmt.Errorf("%v is illegal", move)
		}
		var s sample
		if b.At(packed.To()) == board.Empty && !b.InCheck() && math.Abs(score) < 2*wonScore {
			s = sampleOf(&b)
		}
		samples = append(samples, s)
		scores = append(scores, score)
		if b.Make(packed) != board.Empty {
			lastCapture = len(scores) - 1
		}
	}
	forRed, known := pointsForRed[xiangqi.Result(fields[2])]
	if !known {
		return nil, fmt.Errorf("%q is not a result", fields[2])
	}
	stuck := forRed == 0.5 && len(scores)-lastCapture > leastStuckPlies
	for i, score := range slices.Backward(scores) {
		b.Pass()
		later := foresight
		if stuck && i > lastCapture {
			later = stuckForesight
		}
		forRed = later*forRed + (1-later)*expectation(score/nnue.ScoreScale)
		samples[i].target = float32(forRed)
		if b.Turn() == board.Black {
			samples[i].target = float32(1 - forRed)
		}
	}
	return slices.DeleteFunc(samples, func(s sample) bool { return s.pieces == 0 }), nil
}

func sampleOf(b *board.Board) (s sample) {
	for pieces := b.Occupied(); pieces.Any(); pieces = pieces.Rest() {
		s.features[s.pieces] = uint16(nnue.Feature(b.Turn(), b.At(pieces.First()), pieces.First()))
		s.pieces++
	}
	s.material = float32(nnue.Material(b, b.Turn())) / nnue.ScoreScale
	return s
}
