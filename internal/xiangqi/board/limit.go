package board

const (
	// MoveLimit is how many plies without a capture draw the game.
	MoveLimit = 100
	// countedChecks is how many of a side's checks count towards MoveLimit.
	countedChecks = 10
)

// Lull counts the play since the last capture, which resets it to the zero value.
type Lull struct {
	Plies                  int32 // that count towards MoveLimit
	redChecks, blackChecks int16
}

// After returns the count after a move that captures nothing.
func (l Lull) After(mover Side, check bool) Lull {
	var checks int16
	if check && mover == Red {
		l.redChecks++
		checks = l.redChecks
	} else if check {
		l.blackChecks++
		checks = l.blackChecks
	}
	if checks <= countedChecks {
		l.Plies++
	}
	return l
}
