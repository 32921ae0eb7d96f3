package notation

import (
	"fmt"
	"strings"

	"github.com/duel/duel/xiangqi"
)

// Problem is the reason why a text names no single legal move.
type Problem string

// The problems.
const (
	Unreadable Problem = "unreadable" // the text is not a move in any notation
	NoPiece    Problem = "no-piece"   // the player has no such piece where the text puts it
	Impossible Problem = "impossible" // the piece is there, but has no such move
	Illegal    Problem = "illegal"    // the text names a move that breaks a rule
	Ambiguous  Problem = "ambiguous"  // the text fits several legal moves
)

// Error is what [Parse] returns for a text that it refuses.
type Error struct {
	Text    string
	Problem Problem
	Piece   xiangqi.Piece  // the piece that the text names, for NoPiece and Impossible
	Moves   []xiangqi.Move // the Illegal move, or all the moves that make the text Ambiguous
	Err     error          // why the move is Illegal, from [xiangqi.Position.Play]
}

// Error says what is wrong with the text, in English.
func (e *Error) Error() string {
	switch e.Problem {
	case NoPiece:
		return fmt.Sprintf("%q is illegal: there is no %v %v there", e.Text, e.Piece.Side, e.Piece.Kind)
	case Impossible:
		return fmt.Sprintf("%q is illegal: no %v %v can make that move", e.Text, e.Piece.Side, e.Piece.Kind)
	case Illegal:
		return fmt.Sprintf("%q is illegal: %v", e.Text, e.Err)
	case Ambiguous:
		names := make([]string, len(e.Moves))
		for i, move := range e.Moves {
			names[i] = move.String()
		}
		return fmt.Sprintf("%q is ambiguous: it fits %s", e.Text, strings.Join(names, " and "))
	default:
		return fmt.Sprintf("%q is not a move: write one like h2e2, C2=5 or 炮二平五", e.Text)
	}
}

// Unwrap returns the rule that an illegal move breaks.
func (e *Error) Unwrap() error { return e.Err }
