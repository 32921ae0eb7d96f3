package bot

// MaxLevel is the strongest level. The weakest is 1.
const MaxLevel = 10

// skill is how a level thinks and plays.
type skill struct {
	pieceTicks int // the time that it takes over a piece
	style      *weights
	depth      int  // pieces looked at
	width      int  // positions kept at each depth
	holds      bool // uses hold
	tucks      bool // sees places under overhangs, and spins
	blur       int  // the largest error in a move's value
	slips      int  // pieces in a thousand that it drops a column off
}

var levels = [MaxLevel + 1]skill{
	1:  {pieceTicks: 150, style: &tidy, depth: 1, width: 1, blur: 500, slips: 120},
	2:  {pieceTicks: 110, style: &tidy, depth: 1, width: 1, blur: 300, slips: 60},
	3:  {pieceTicks: 84, style: &tidy, depth: 1, width: 1, blur: 150, slips: 30, holds: true},
	4:  {pieceTicks: 66, style: &stacker, depth: 1, width: 1, blur: 80, slips: 15, holds: true},
	5:  {pieceTicks: 54, style: &stacker, depth: 2, width: 3, blur: 40, slips: 8, holds: true},
	6:  {pieceTicks: 45, style: &spinner, depth: 2, width: 4, slips: 5, holds: true, tucks: true},
	7:  {pieceTicks: 37, style: &spinner, depth: 3, width: 6, slips: 2, holds: true, tucks: true},
	8:  {pieceTicks: 30, style: &spinner, depth: 4, width: 12, holds: true, tucks: true},
	9:  {pieceTicks: 24, style: &spinner, depth: 5, width: 30, holds: true, tucks: true},
	10: {pieceTicks: 20, style: &spinner, depth: 6, width: 100, holds: true, tucks: true},
}
