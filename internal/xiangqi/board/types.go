// Package board is the fast, mutable Xiangqi position under the public xiangqi
// package: make and unmake, an incremental hash, legal move generation and the
// grading of repetitions. Nothing here allocates.
//
// The package trusts its caller. A board must hold one general a side and only
// pieces on points that they can reach, which package xiangqi checks.
package board

// The size of the board.
const (
	Files = 9
	Ranks = 10
)

// Side is Red or Black.
type Side uint8

// The two sides.
const (
	Red Side = iota
	Black
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Kind is a kind of piece. Zero is no piece.
type Kind uint8

// The seven kinds.
const (
	General Kind = iota + 1
	Advisor
	Elephant
	Horse
	Chariot
	Cannon
	Soldier
)

// Piece is a side and a kind in four bits.
type Piece uint8

// Empty is what stands on a free square.
const Empty Piece = 0

// Of returns the side's piece of this kind.
func (k Kind) Of(s Side) Piece { return Piece(s&1)<<3 | Piece(k) }

// Side returns the piece's owner.
func (p Piece) Side() Side { return Side(p>>3) & 1 }

// Kind returns the piece's kind.
func (p Piece) Kind() Kind { return Kind(p & 7) }

// Square numbers the points rank by rank, from First to Last.
//
// The numbering starts at 19 so that the river falls between 63 and 64: each
// half of the board is then one machine word of a Set. Everything that guards
// a general, and every horse or soldier that can attack it, is in that one word.
type Square uint8

// The first and last points, a0 and i9, and a value that is no point.
const (
	NoSquare Square = 0
	First    Square = 64 - Files*Ranks/2
	Last     Square = First + Files*Ranks - 1
)

// SquareAt returns the square on a file (0-8) and rank (0-9).
func SquareAt(file, rank int) Square { return First + Square(rank*Files+file) }

// File returns 0 to 8, from Red's left.
func (s Square) File() int { return int(s-First) % Files }

// Rank returns 0 to 9, from Red's side.
func (s Square) Rank() int { return int(s-First) / Files }

// half returns the side on whose bank of the river the square lies.
func (s Square) half() Side { return Side(s>>6) & 1 }

// bit returns the square's bit within its half of a Set.
func (s Square) bit() uint64 { return 1 << (s & 63) }

// Move is an origin and a destination.
type Move uint16

// NewMove returns the move between two squares.
func NewMove(from, to Square) Move { return Move(from)<<8 | Move(to) }

// From returns the origin.
func (m Move) From() Square { return Square(m>>8) & 127 }

// To returns the destination.
func (m Move) To() Square { return Square(m) & 127 }
