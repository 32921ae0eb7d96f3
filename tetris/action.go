package tetris

// Action is one thing that a player does to the falling piece.
type Action uint8

// The actions. Their values are stored in replays and never change.
const (
	Left          Action = iota + 1 // one column
	Right                           // one column
	Down                            // soft drop by one row
	HardDrop                        // to the floor, and lock
	Clockwise                       // a quarter turn
	Anticlockwise                   // a quarter turn
	Flip                            // a half turn
	Hold                            // swap with the held piece
	FarLeft                         // as far left as the piece goes
	FarRight                        // as far right as the piece goes
	FarDown                         // soft drop to the floor, without locking
)

var actionNames = [...]string{
	Left: "left", Right: "right", Down: "down", HardDrop: "drop",
	Clockwise: "cw", Anticlockwise: "ccw", Flip: "flip", Hold: "hold",
	FarLeft: "far-left", FarRight: "far-right", FarDown: "far-down",
}

// String returns the action's short name, such as "left", "drop" or "ccw".
func (a Action) String() string {
	if a < Left || a > FarDown {
		return "?"
	}
	return actionNames[a]
}
