package xiangqi

import (
	"strings"

	"github.com/duel/duel/internal/xiangqi/board"
)

// Rule names the rule that a move breaks.
type Rule string

// The rules. Each comment says which point a [MoveError] names.
const (
	OffBoard           Rule = "off-board"            // none
	GameOver           Rule = "game-over"            // none
	NoPiece            Rule = "no-piece"             // the origin
	WrongSide          Rule = "wrong-side"           // the origin
	NoMovement         Rule = "no-movement"          // the origin
	WrongShape         Rule = "wrong-shape"          // the destination
	LeavesPalace       Rule = "leaves-palace"        // the destination
	CrossesRiver       Rule = "crosses-river"        // the destination
	SoldierBackwards   Rule = "soldier-backwards"    // the destination
	SoldierSideways    Rule = "soldier-sideways"     // the destination
	OwnPiece           Rule = "own-piece"            // the destination
	NoScreen           Rule = "no-screen"            // the destination
	EyeBlocked         Rule = "eye-blocked"          // the piece in the way
	LegBlocked         Rule = "leg-blocked"          // the piece in the way
	PathBlocked        Rule = "path-blocked"         // the first piece in the way
	JumpWithoutCapture Rule = "jump-without-capture" // the first piece in the way
	TooManyScreens     Rule = "too-many-screens"     // the second piece in the way
	GeneralsFace       Rule = "generals-face"        // the other general
	IntoCheck          Rule = "into-check"           // the attacker
	StillInCheck       Rule = "still-in-check"       // the attacker
)

var rulesByFault = [...]Rule{
	board.NoPiece: NoPiece, board.WrongSide: WrongSide, board.NoMovement: NoMovement,
	board.WrongShape: WrongShape, board.LeavesPalace: LeavesPalace, board.CrossesRiver: CrossesRiver,
	board.SoldierBackwards: SoldierBackwards, board.SoldierSideways: SoldierSideways,
	board.OwnPiece: OwnPiece, board.NoScreen: NoScreen, board.EyeBlocked: EyeBlocked,
	board.LegBlocked: LegBlocked, board.PathBlocked: PathBlocked,
	board.JumpWithoutCapture: JumpWithoutCapture, board.TooManyScreens: TooManyScreens,
	board.GeneralsFace: GeneralsFace, board.IntoCheck: IntoCheck, board.StillInCheck: StillInCheck,
}

// MoveError says why a move is illegal.
type MoveError struct {
	Move Move `json:"move"`
	Rule Rule `json:"rule"`
	// Piece is the one that was to move. It is unset for OffBoard, GameOver and NoPiece.
	Piece Piece `json:"piece"`
	// Point is the point at fault, which each Rule specifies.
	Point Point `json:"point"`
	// Obstacle is the piece on Point, where one stands there.
	Obstacle Piece `json:"obstacle"`
}

func explain(b *board.Board, m Move) *MoveError {
	if !m.onBoard() {
		return &MoveError{Move: m, Rule: OffBoard}
	}
	fault, at := b.Examine(m.packed())
	piece, _ := unpack(b.At(m.From.square()))
	obstacle, _ := unpack(b.At(at))
	return &MoveError{Move: m, Rule: rulesByFault[fault], Piece: piece, Point: pointOf(at), Obstacle: obstacle}
}

var ruleSentences = map[Rule]string{
	OffBoard:           "that point is not on the board",
	GameOver:           "the game is over",
	NoPiece:            "there is no piece at {point}",
	WrongSide:          "it is not the turn of the {obstacle} at {point}",
	NoMovement:         "the piece must move to another point",
	LeavesPalace:       "the {piece} cannot leave the palace",
	CrossesRiver:       "an elephant cannot cross the river",
	SoldierBackwards:   "a soldier never moves backwards",
	SoldierSideways:    "a soldier moves sideways only after crossing the river",
	OwnPiece:           "your own {obstacle} is already at {point}",
	NoScreen:           "a cannon captures only by jumping one piece, and there is none to jump",
	EyeBlocked:         "the elephant's eye at {point} is blocked",
	LegBlocked:         "the horse's leg at {point} is blocked",
	PathBlocked:        "a chariot cannot jump the {obstacle} at {point}",
	JumpWithoutCapture: "a cannon jumps only to capture, and the {obstacle} at {point} is in the way",
	TooManyScreens:     "a cannon jumps exactly one piece, and the {obstacle} at {point} is a second",
	GeneralsFace:       "the generals may not face each other on an open file",
	IntoCheck:          "that would put your general in check from the {obstacle} at {point}",
	StillInCheck:       "your general would still be in check, from the {obstacle} at {point}",
}

var shapeSentences = map[Kind]string{
	General:  "a general moves one step along a line",
	Advisor:  "an advisor moves one step diagonally",
	Elephant: "an elephant moves exactly two steps diagonally",
	Horse:    "a horse moves one step along a line, then one diagonally outwards",
	Chariot:  "a chariot moves along a rank or a file",
	Cannon:   "a cannon moves along a rank or a file",
	Soldier:  "a soldier moves one step forwards, or sideways once across the river",
}

// Error gives the reason in a beginner's English, such as "the horse's leg at b1 is blocked".
func (e *MoveError) Error() string {
	if e.Rule == WrongShape {
		return shapeSentences[e.Piece.Kind]
	}
	return strings.NewReplacer(
		"{piece}", e.Piece.String(), "{point}", e.Point.String(), "{obstacle}", e.Obstacle.String(),
	).Replace(ruleSentences[e.Rule])
}
