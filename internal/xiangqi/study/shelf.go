package study

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duel/duel/internal/guard"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
	"github.com/duel/duel/xiangqi/record"
)

const (
	// MaxUpload bounds, in bytes, a record that is handed over whole. A file on disk may be larger.
	MaxUpload = 64 << 20
	// maxGames bounds the games that are kept of one file.
	maxGames = 200_000
	// batchGames is how many games are read between two views.
	batchGames = 500
	// maxFEN is longer than any FEN.
	maxFEN = 200
)

// shelf is the games of the open file. The first is on the board while the rest are still being read.
type shelf struct {
	name string
	// source is nil for a record that was handed over.
	source  os.FileInfo
	games   []shelved
	reading bool
	// fault is why the reading ended early.
	fault error
	stop  func()
}

// shelved keeps a game as PGN, which is a tenth the size of its tree and cannot be changed by mistake.
type shelved struct {
	entry
	pgn      []byte
	warnings []*record.Fault
}

func emptyShelf() *shelf { return &shelf{stop: func() {}} }

func shelve(game *record.Game) shelved {
	return shelved{entryOf(game), game.AppendPGN(nil, notation.ICCS), game.Warnings}
}

// Load opens a record that was dropped or pasted: a file of any format, a list of moves or a FEN.
func (s *Study) Load(name string, content []byte, sure bool) error {
	return s.change(func() error {
		if err := s.mayDiscard(sure); err != nil {
			return err
		}
		if len(content) < maxFEN && bytes.Count(bytes.TrimSpace(content), []byte("\n")) == 0 {
			if setup, err := xiangqi.ParseSetup(strings.TrimSpace(string(content))); err == nil {
				s.loadSetup(setup)
				return nil
			}
		}
		return s.read(plain.Line(name, maxTitle), nil, io.NopCloser(bytes.NewReader(content)))
	})
}

func (s *Study) loadSetup(setup xiangqi.Setup) {
	if position, err := setup.Position(); err == nil {
		s.show(record.NewGame(position), 0)
	} else {
		s.draft = &setup
	}
}

// replace carries out the intents that put the game away.
func (s *Study) replace(intent Intent) error {
	if err := s.mayDiscard(intent.Sure); err != nil {
		return err
	}
	switch intent.Action {
	case Pick:
		return s.pick(intent.Number)
	case PickSaved:
		s.listSaved()
		if !slices.ContainsFunc(s.saved, func(e entry) bool { return e.key == intent.Text }) {
			return i18n.Errorf("study.refused.no_saved", "name", plain.Line(intent.Text, maxTitle))
		}
		return s.open(filepath.Join(s.options.Folder.GamesDir(), intent.Text))
	case Open:
		return s.open(cleanPath(intent.Text))
	case New:
		s.show(record.NewGame(xiangqi.Start()), 0)
	default:
		s.leave()
	}
	return nil
}

func (s *Study) pick(number int) error {
	if number < 1 || number > len(s.shelf.games) {
		return i18n.Errorf("study.refused.no_game", "number", number, "count", len(s.shelf.games))
	}
	kept := s.shelf.games[number-1]
	game, err := record.NewReader(s.shelf.name, bytes.NewReader(kept.pgn)).Read()
	if err == nil {
		game.Warnings = kept.warnings
		s.show(game, number)
	}
	return err
}

func (s *Study) open(path string) error {
	file, info, err := OpenRecord(path)
	if err != nil {
		return err
	}
	return s.read(filepath.Base(path), info, file)
}

// read shows the input's first game, and goes on to the rest in the background. If there is no first, nothing changes.
func (s *Study) read(name string, source os.FileInfo, input io.ReadCloser) error {
	reader := record.NewReader(name, input)
	first, err := reader.Read()
	if err != nil {
		_ = input.Close()
		return err
	}
	s.shelf.stop()
	filling := &shelf{name: name, source: source, games: []shelved{shelve(first)}}
	s.shelf = filling
	s.show(first, 1)
	// Two games are enough for a first view that knows whether there is a choice.
	games, err := readBatch(reader, 1)
	filling.add(games, err)
	filling.stop = s.work(func(ctx context.Context) {
		defer guard.Panic()
		defer input.Close()
		for more := err == nil; more && ctx.Err() == nil; {
			games, err := readBatch(reader, batchGames)
			_ = s.change(func() error {
				filling.add(games, err)
				more = filling.reading
				return nil
			})
		}
	})
	return nil
}

func readBatch(reader *record.Reader, count int) (games []shelved, err error) {
	for range count {
		game, err := reader.Read()
		if err != nil {
			return games, err
		}
		games = append(games, shelve(game))
	}
	return games, nil
}

func (f *shelf) add(games []shelved, err error) {
	if f.games = append(f.games, games...); len(f.games) > maxGames {
		f.games, err = f.games[:maxGames], i18n.Errorf("study.too_many", "limit", maxGames)
	}
	if f.reading = err == nil; !errors.Is(err, io.EOF) {
		f.fault = err
	}
}
