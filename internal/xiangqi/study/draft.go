package study

import (
	"strings"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/record"
)

func (s *sheet) arrange(from string) (err error) {
	var draft xiangqi.Setup
	switch from = strings.TrimSpace(from); from {
	case "":
		draft = s.shown()
		draft.QuietPlies, draft.MoveNumber = 0, 1
	case "empty":
		draft.Put(xiangqi.PointAt(4, 0), xiangqi.Piece{Side: xiangqi.Red, Kind: xiangqi.General})
		draft.Put(xiangqi.PointAt(3, 9), xiangqi.Piece{Side: xiangqi.Black, Kind: xiangqi.General})
	case "start":
		draft = xiangqi.Start().Setup()
	default:
		if draft, err = xiangqi.ParseSetup(from); err != nil {
			return err
		}
	}
	s.draft = &draft
	return nil
}

// shown is what stands on the board.
func (s *sheet) shown() xiangqi.Setup {
	if s.draft != nil {
		return *s.draft
	}
	return s.node().Position().Setup()
}

func (s *Study) editDraft(intent Intent) error {
	switch intent.Action {
	case Move:
		move, err := xiangqi.ParseMove(intent.Text)
		if piece, occupied := s.draft.At(move.From); err == nil && occupied {
			s.draft.Remove(move.From)
			s.draft.Put(move.To, piece)
		}
		return err
	case Put:
		return s.put(intent.Text)
	case Turn:
		return s.draft.Turn.UnmarshalText([]byte(intent.Text))
	case Done:
		position, err := s.draft.Position()
		if err == nil {
			err = s.mayDiscard(intent.Sure)
		}
		if err == nil {
			s.show(record.NewGame(position), 0)
			s.unsaved = true
		}
		return err
	case Cancel:
		s.draft = nil
		return nil
	}
	return i18n.Errorf("study.refused.in_setup")
}

func (s *sheet) put(text string) error {
	cut := max(0, len(text)-len("e0"))
	point, err := xiangqi.ParsePoint(text[cut:])
	piece, known := PieceOf(text[:cut])
	switch {
	case err != nil, cut > 0 && !known:
		return i18n.Errorf("study.refused.put", "text", plain.Name(text))
	case known:
		s.draft.Put(point, piece)
	default:
		s.draft.Remove(point)
	}
	return nil
}

// PieceOf returns the piece that a FEN letter stands for.
func PieceOf(letter string) (xiangqi.Piece, bool) {
	setup, err := xiangqi.ParseSetup("9/9/9/9/9/9/9/9/9/" + letter + "8")
	piece, occupied := setup.At(xiangqi.PointAt(0, 0))
	return piece, err == nil && occupied
}
