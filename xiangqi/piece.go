package xiangqi

import (
	"fmt"
	"slices"

	"github.com/duel/duel/internal/xiangqi/board"
)

// Side is one of the two players.
type Side uint8

// The sides. Red moves first.
const (
	Red Side = iota
	Black
)

var sideNames = []string{"red", "black"}

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// String returns "red" or "black".
func (s Side) String() string { return nameOf(sideNames, s) }

// MarshalText writes the side as String does.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "red" or "black".
func (s *Side) UnmarshalText(text []byte) error { return readName(sideNames, text, s) }

// Kind is a kind of piece.
type Kind uint8

// The seven kinds of piece.
const (
	General Kind = iota
	Advisor
	Elephant
	Horse
	Chariot
	Cannon
	Soldier
)

var kindNames = []string{"general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"}

// String returns the English name in lower case, such as "horse".
func (k Kind) String() string { return nameOf(kindNames, k) }

// MarshalText writes the kind as String does.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (k *Kind) UnmarshalText(text []byte) error { return readName(kindNames, text, k) }

// Piece is a kind of piece and its owner.
type Piece struct {
	Side Side `json:"side"`
	Kind Kind `json:"kind"`
}

// String returns the English name, such as "red horse".
func (p Piece) String() string { return p.Side.String() + " " + p.Kind.String() }

func (p Piece) exists() bool { return p.Side <= Black && p.Kind <= Soldier }

func (p Piece) packed() board.Piece {
	return (board.General + board.Kind(p.Kind)).Of(board.Side(p.Side))
}

func unpack(p board.Piece) (Piece, bool) {
	if p == board.Empty {
		return Piece{}, false
	}
	return Piece{Side(p.Side()), Kind(p.Kind() - board.General)}, true
}

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("invalid(%d)", uint8(value))
	}
	return names[value]
}

func readName[T ~uint8](names []string, text []byte, value *T) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("%.20q is not one of %v", text, names)
	}
	*value = T(i)
	return nil
}
