package xiangqi

import (
	"fmt"
	"strings"

	"github.com/duel/duel/internal/xiangqi/board"
)

// Setup is an arrangement of pieces that has not been checked against the
// rules. The zero value is an empty board with Red to move.
type Setup struct {
	Turn Side
	// QuietPlies counts the plies since the last capture.
	QuietPlies int
	// MoveNumber starts at 1 and grows after each of Black's moves. Zero is read as 1.
	MoveNumber int

	cells [points]board.Piece
}

// maxCounter bounds a position's two counters, which stop there.
const maxCounter = 999_999

// At returns the piece on a point, if there is one.
func (s Setup) At(p Point) (Piece, bool) {
	if !p.onBoard() {
		return Piece{}, false
	}
	return unpack(s.cells[p])
}

// Put places a piece on a point, in place of whatever stood there.
// It does nothing if the point or the piece does not exist.
func (s *Setup) Put(p Point, piece Piece) {
	if p.onBoard() && piece.exists() {
		s.cells[p] = piece.packed()
	}
}

// Remove empties a point.
func (s *Setup) Remove(p Point) {
	if p.onBoard() {
		s.cells[p] = board.Empty
	}
}

// counters returns the two counters, brought within their ranges.
func (s *Setup) counters() (quietPlies, moveNumber int) {
	return min(max(s.QuietPlies, 0), maxCounter), min(max(s.MoveNumber, 1), maxCounter)
}

// fullSet is how many of each kind a side starts with.
var fullSet = [...]int{General: 1, Advisor: 2, Elephant: 2, Horse: 2, Chariot: 2, Cannon: 2, Soldier: 5}

// Position checks the set-up against the rules. The error is a *[SetupError].
func (s Setup) Position() (Position, error) {
	var pos Position
	var faults []SetupFault
	pos.quietPlies, pos.moveNumber = s.counters()
	for p := range Point(points) {
		if piece, ok := unpack(s.cells[p]); ok {
			pos.board.Put(p.square(), s.cells[p])
			if !s.cells[p].CanStand(p.square()) {
				faults = append(faults, SetupFault{UnreachablePoint, piece, p})
			}
		}
	}
	if s.Turn == Black {
		pos.board.Pass()
	}
	faults = append(faults, countFaults(&pos.board)...)
	if faults == nil {
		faults = checkFaults(&pos)
	}
	if faults != nil {
		return Position{}, &SetupError{faults}
	}
	return pos, nil
}

func countFaults(b *board.Board) (faults []SetupFault) {
	for side := Red; side <= Black; side++ {
		for kind := General; kind <= Soldier; kind++ {
			piece := Piece{side, kind}
			if n := b.Count(piece.packed()); n > fullSet[kind] {
				faults = append(faults, SetupFault{Flaw: TooManyPieces, Piece: piece})
			} else if n == 0 && kind == General {
				faults = append(faults, SetupFault{Flaw: MissingGeneral, Piece: piece})
			}
		}
	}
	return faults
}

func checkFaults(pos *Position) []SetupFault {
	checker := pos.board.Checker(pos.board.Turn().Other())
	if checker == board.NoSquare {
		return nil
	}
	piece, _ := unpack(pos.board.At(checker))
	if piece.Kind == General {
		return []SetupFault{{FacingGenerals, piece, pointOf(checker)}}
	}
	return []SetupFault{{WaitingSideInCheck, piece, pointOf(checker)}}
}

// Flaw is a reason why a set-up cannot be played.
type Flaw string

// The flaws. The last two are looked for only when there is no other.
const (
	MissingGeneral     Flaw = "missing-general"
	TooManyPieces      Flaw = "too-many-pieces"
	UnreachablePoint   Flaw = "unreachable-point"
	FacingGenerals     Flaw = "facing-generals"
	WaitingSideInCheck Flaw = "waiting-side-in-check"
)

// SetupFault is one thing wrong with a set-up.
type SetupFault struct {
	Flaw Flaw
	// Piece is the one that is missing, too many, misplaced or giving check.
	Piece Piece
	// Point is where it stands. It is unset for MissingGeneral and TooManyPieces.
	Point Point
}

// String describes the fault in English.
func (f SetupFault) String() string {
	switch f.Flaw {
	case MissingGeneral:
		return fmt.Sprintf("the %v is missing", f.Piece)
	case TooManyPieces:
		return fmt.Sprintf("there are too many %vs", f.Piece)
	case UnreachablePoint:
		return fmt.Sprintf("a %v can never reach %v", f.Piece, f.Point)
	case FacingGenerals:
		return "the generals face each other on an open file"
	case WaitingSideInCheck:
		return fmt.Sprintf("the %v at %v gives check although it is its own side's turn", f.Piece, f.Point)
	}
	return string(f.Flaw)
}

// SetupError lists what is wrong with a set-up.
type SetupError struct {
	Faults []SetupFault
}

// Error names each fault.
func (e *SetupError) Error() string {
	faults := make([]string, len(e.Faults))
	for i, fault := range e.Faults {
		faults[i] = fault.String()
	}
	return "this position cannot be played: " + strings.Join(faults, "; ")
}
