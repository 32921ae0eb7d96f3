package xiangqi

import "github.com/duel/duel/internal/xiangqi/board"

// Game is a sequence of moves and the rulings that follow from it. Make one
// with [NewGame]. Only Play and Undo change it.
//
// A game ends as soon as the rules end it. To follow a record made under other
// rules past that point, use [Position.Play].
type Game struct {
	history []state // history[0] is the start, and history[i] follows move i
}

// state is the game after one move.
type state struct {
	move     Move
	position Position
	outcome  Outcome
	lull     board.Lull
}

// NewGame starts a game. The position's count of plies without a capture
// counts towards the move limit.
func NewGame(start Position) *Game {
	g := &Game{history: []state{{position: start, lull: board.Lull{Plies: int32(start.quietPlies)}}}}
	g.now().outcome = g.judge()
	return g
}

func (g *Game) now() *state { return &g.history[len(g.history)-1] }

// Start returns the position in which the game began.
func (g *Game) Start() Position { return g.history[0].position }

// Position returns the current position.
func (g *Game) Position() Position { return g.now().position }

// Outcome returns how the game stands: Unfinished, with no reason, while it goes on.
func (g *Game) Outcome() Outcome { return g.now().outcome }

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.history)-1)
	for i := range moves {
		moves[i] = g.history[i+1].move
	}
	return moves
}

// Play makes a move. If it is illegal or the game is over, nothing changes and
// the error is a *[MoveError].
func (g *Game) Play(m Move) error {
	last := g.now()
	if last.outcome.Over() {
		return &MoveError{Move: m, Rule: GameOver}
	}
	position, err := last.position.Play(m)
	if err != nil {
		return err
	}
	next := state{move: m, position: position}
	if position.quietPlies > 0 {
		next.lull = last.lull.After(last.position.board.Turn(), position.InCheck())
	}
	g.history = append(g.history, next)
	g.now().outcome = g.judge()
	return nil
}

// Undo takes back the last move, even one that ended the game. It reports
// whether there was one.
func (g *Game) Undo() bool {
	if len(g.history) == 1 {
		return false
	}
	g.history = g.history[:len(g.history)-1]
	return true
}

// judge applies the ways in which a game ends, in their order of precedence.
func (g *Game) judge() Outcome {
	now := g.now()
	b := &now.position.board
	var list board.MoveList
	if len(b.LegalMoves(&list)) == 0 {
		win := WinFor(Side(b.Turn().Other()))
		if b.InCheck() {
			return Outcome{Result: win, Reason: Checkmate}
		}
		return Outcome{Result: win, Reason: Stalemate}
	}
	if outcome, ok := g.repetition(finalOccurrence); ok {
		return outcome
	}
	switch {
	case !b.CanWin():
		return Outcome{Result: Draw, Reason: InsufficientMaterial}
	case now.lull.Plies >= board.MoveLimit:
		return Outcome{Result: Draw, Reason: MoveLimit}
	}
	return Outcome{Result: Unfinished}
}
