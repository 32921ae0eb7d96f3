package xiangqi

import (
	"fmt"
	"strings"

	"github.com/duel/duel/internal/xiangqi/board"
)

// Point is one of the board's 90 points. They are numbered rank by rank, from
// a0 (0) to i9 (89); a greater value is off the board.
type Point uint8

const (
	points   = board.Files * board.Ranks
	offBoard = Point(255)
)

// PointAt returns the point on a file (0-8, from Red's left) and a rank (0-9,
// from Red's side). For other numbers it returns a point off the board, on
// which nothing stands and to which nothing can move.
func PointAt(file, rank int) Point {
	if file < 0 || file >= board.Files || rank < 0 || rank >= board.Ranks {
		return offBoard
	}
	return Point(rank*board.Files + file)
}

// ParsePoint reads a point such as "e0" or "E0".
func ParsePoint(text string) (Point, error) {
	if len(text) == 2 {
		if p := pointNamed(text[0], text[1]); p.onBoard() {
			return p, nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a point: write a file from a to i and a rank from 0 to 9, such as e0", text)
}

func pointNamed(file, rank byte) Point {
	const lowerCase = 'a' - 'A'
	return PointAt(int(file|lowerCase)-'a', int(rank)-'0')
}

// File returns 0 to 8, for a to i.
func (p Point) File() int { return int(p) % board.Files }

// Rank returns 0 to 9, from Red's side.
func (p Point) Rank() int { return int(p) / board.Files }

// String returns the point's name, such as "e0", or "??" off the board.
func (p Point) String() string {
	if !p.onBoard() {
		return "??"
	}
	return string([]byte{byte('a' + p.File()), byte('0' + p.Rank())})
}

// MarshalText writes the point as String does.
func (p Point) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads the point as ParsePoint does.
func (p *Point) UnmarshalText(text []byte) error { return parseInto(p, ParsePoint, text) }

func (p Point) onBoard() bool { return p < points }

func (p Point) square() board.Square { return board.First + board.Square(p) }

func pointOf(sq board.Square) Point { return Point(sq - board.First) }

// Move takes the piece on one point to another.
type Move struct {
	From, To Point
}

// ParseMove reads a move in ICCS, such as "h2e2" or "H2-E2".
func ParseMove(text string) (Move, error) {
	s := strings.TrimSpace(text)
	if n := len(s); n == 4 || n == 5 && s[2] == '-' {
		if m := (Move{pointNamed(s[0], s[1]), pointNamed(s[n-2], s[n-1])}); m.onBoard() {
			return m, nil
		}
	}
	return Move{}, fmt.Errorf("%.20q is not a move: write two points from a0 to i9, such as h2e2", text)
}

// String returns the move in ICCS, such as "h2e2".
func (m Move) String() string { return m.From.String() + m.To.String() }

// MarshalText writes the move as String does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the move as ParseMove does.
func (m *Move) UnmarshalText(text []byte) error { return parseInto(m, ParseMove, text) }

func (m Move) onBoard() bool { return m.From.onBoard() && m.To.onBoard() }

func (m Move) packed() board.Move { return board.NewMove(m.From.square(), m.To.square()) }

// parseInto leaves value alone if the text is bad.
func parseInto[T any](value *T, parse func(string) (T, error), text []byte) error {
	parsed, err := parse(string(text))
	if err == nil {
		*value = parsed
	}
	return err
}
