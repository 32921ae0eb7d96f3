package xiangqi_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/xiangqi"
)

const startFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

// must is for a test's own constants.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func moves(text string) (list []xiangqi.Move) {
	for word := range strings.FieldsSeq(text) {
		list = append(list, must(xiangqi.ParseMove(word)))
	}
	return list
}

func sorted(list []xiangqi.Move) string {
	names := make([]string, len(list))
	for i, m := range list {
		names[i] = m.String()
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func play(t *testing.T, game *xiangqi.Game, list []xiangqi.Move) *xiangqi.Game {
	t.Helper()
	for i, m := range list {
		if err := game.Play(m); err != nil {
			t.Fatalf("move %d, %v, from %v: %v (%v)", i+1, m, game.Start(), err, game.Outcome())
		}
	}
	return game
}

func gameAfter(t *testing.T, fen, line string) *xiangqi.Game {
	t.Helper()
	return play(t, xiangqi.NewGame(must(xiangqi.ParseFEN(fen))), moves(line))
}

// A symmetry is a change of the board under which the rules stay the same.
type symmetry struct{ mirror, swap bool }

var symmetries = []symmetry{{}, {mirror: true}, {swap: true}, {mirror: true, swap: true}}

func (s symmetry) point(p xiangqi.Point) xiangqi.Point {
	file, rank := p.File(), p.Rank()
	if s.mirror {
		file = 8 - file
	}
	if s.swap {
		rank = 9 - rank
	}
	return xiangqi.PointAt(file, rank)
}

func (s symmetry) side(side xiangqi.Side) xiangqi.Side {
	if s.swap {
		return side.Other()
	}
	return side
}

func (s symmetry) moves(list []xiangqi.Move) (changed []xiangqi.Move) {
	for _, m := range list {
		changed = append(changed, xiangqi.Move{From: s.point(m.From), To: s.point(m.To)})
	}
	return changed
}

func (s symmetry) position(pos xiangqi.Position) xiangqi.Position {
	setup := xiangqi.Setup{Turn: s.side(pos.Turn()), QuietPlies: pos.Setup().QuietPlies}
	for p := range xiangqi.Point(90) {
		if piece, ok := pos.At(p); ok {
			setup.Put(s.point(p), xiangqi.Piece{Side: s.side(piece.Side), Kind: piece.Kind})
		}
	}
	return must(setup.Position())
}

func (s symmetry) result(result xiangqi.Result) xiangqi.Result {
	if winner, ok := result.Winner(); ok {
		return xiangqi.WinFor(s.side(winner))
	}
	return result
}
