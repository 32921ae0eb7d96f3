package runner

import (
	"context"

	"github.com/duel/duel/tetris"
)

// Program plays a seat. It decides slowly, in Think, and presses keys quickly, through a Plan.
type Program interface {
	// Think chooses what to do with the falling piece. It is called for each new piece, one call at
	// a time. In real time it runs off the game loop while the piece goes on falling; in a
	// simulation, or alone at full speed, no ticks pass. A piece may lock where it was not meant to,
	// garbage may enter and a new round may start between calls, so the well is the only truth.
	// An error makes the seat leave the match, and is shown to the player.
	Think(ctx context.Context, well tetris.Well) (Plan, error)
}

// Plan carries out a Program's choice for one piece, a hold included. It is dropped, with any wait
// that it has asked for, when a piece locks.
type Plan interface {
	// Next gives the action to take now, or 0 for none, and the ticks to wait before the next call,
	// which may be 0. It runs on the game loop, so it must be quick, and the well is a copy. It
	// reports false when the choice cannot be reached any more; Think is then called again, a tick later.
	Next(well *tetris.Well) (a tetris.Action, wait int, ok bool)
}
