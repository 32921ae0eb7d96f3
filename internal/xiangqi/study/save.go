package study

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/xiangqi/diagram"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

const (
	copyPart   = "study"
	copySuffix = copyPart + ".pgn"
)

// CopyPath is a new name among the user's games, for a record that has been studied.
func CopyPath(folder journal.Folder) string {
	return filepath.Join(folder.GamesDir(), journal.NewID(time.Now(), copyPart)+".pgn")
}

// IsCopy reports whether a path is one that [CopyPath] gave.
func IsCopy(path string) bool { return strings.HasSuffix(path, copySuffix) }

// PGN is the game with all its changes, in the notation that most programs read.
func (s *Study) PGN() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pgn()
}

// SVG is a diagram of what stands on the board, with a side at the bottom.
func (s *Study) SVG(bottom xiangqi.Side) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return diagram.SVG(s.shown(), bottom)
}

func (s *sheet) pgn() []byte { return s.game.AppendPGN(nil, notation.Chinese) }

func (s *Study) save() error { return s.saveTo(cmp.Or(s.savedTo, CopyPath(s.options.Folder))) }

func (s *Study) saveAs(path string, sure bool) error {
	path, err := s.target(path, ".pgn", sure)
	if err != nil {
		return err
	}
	return s.saveTo(path)
}

func (s *Study) saveTo(path string) error {
	if err := profile.WriteFile(path, s.pgn()); err != nil {
		return err
	}
	s.savedTo, s.unsaved, s.saved = path, false, nil
	s.tell("page.saved", "file", path)
	return nil
}

func (s *Study) export(path string, sure bool) error {
	path, err := s.target(path, ".svg", sure)
	if err == nil {
		err = profile.WriteFile(path, diagram.SVG(s.shown(), xiangqi.Red))
	}
	if err == nil {
		s.tell("page.saved", "file", path)
	}
	return err
}
