// Package tetris holds the rules of modern Tetris for one player: SRS and SRS+ turns, the bag of
// seven, hold, lock delay, T-spins, scoring, levels and garbage.
//
// A [Well] is a function of its [Options] and of the actions applied at each tick. It uses
// integers only and no clock, so the same inputs give the same game on every machine and in every
// version. Programs that search for moves work on a [Field], which is the same rules without time.
//
// Columns run from x = 0 at the left, and rows from y = 0 at the bottom.
package tetris

// The well's size, the number of pieces shown ahead, and the rate of its clock.
const (
	Width          = 10
	Height         = 40
	VisibleHeight  = 20
	Previews       = 5
	TicksPerSecond = 60
)
