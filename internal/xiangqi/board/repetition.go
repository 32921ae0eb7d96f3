package board

// Grade is how forcing one side's moves were over a repetition. The higher grade loses.
type Grade uint8

// The grades.
const (
	Blameless Grade = iota
	Chasing
	Checking
)

// Ruling is the verdict on a repetition. If Grade is Blameless it is a draw,
// and the other fields are zero.
type Ruling struct {
	Grade    Grade
	Offender Side
	// The attacker and victim of the offender's last move, as they stood after it.
	Attacker, Victim     Piece
	AttackerAt, VictimAt Square
}

// Judge rules on the moves that led from an earlier occurrence of the board's
// position back to it. It leaves the board as it was.
func (b *Board) Judge(cycle []Move) Ruling {
	red, black := b.grade(Red, cycle), b.grade(Black, cycle)
	switch {
	case red.Grade > black.Grade:
		return red
	case black.Grade > red.Grade:
		return black
	}
	return Ruling{}
}

func (b *Board) grade(side Side, cycle []Move) (ruling Ruling) {
	replay := *b
	for _, m := range cycle {
		replay.Make(m)
		if replay.turn == side {
			continue
		}
		checker, general := replay.Checker(replay.turn), replay.General(replay.turn)
		if checker == NoSquare {
			return Ruling{}
		}
		ruling = Ruling{Checking, side, replay.At(checker), replay.At(general), checker, general}
	}
	return ruling
}
