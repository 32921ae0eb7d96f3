package battle

import "github.com/duel/duel/tetris"

// Mode is a kind of game.
type Mode string

// The modes: three for two players, and three for one.
const (
	Versus   Mode = "versus"
	Classic  Mode = "classic"
	Score    Mode = "score"
	Marathon Mode = "marathon"
	Sprint   Mode = "sprint"
	Ultra    Mode = "ultra"
)

// Solo reports whether the mode is for one player.
func (m Mode) Solo() bool { return m == Marathon || m == Sprint || m == Ultra }

// Bounds on a Setup.
const (
	MaxSeed   = 1<<53 - 1
	MaxRounds = 99
	MaxTicks  = 6000*tetris.TicksPerSecond - tetris.TicksPerSecond // 99:59, for a timed round
)

const (
	sprintLines = 40
	ultraTicks  = 120 * tetris.TicksPerSecond
)

// Setup is what the host has chosen. It opens the host's stream.
type Setup struct {
	Mode    Mode      `json:"mode"`
	Seed    uint64    `json:"seed"`
	Names   [2]string `json:"names"`
	Rounds  int       `json:"rounds"`            // the wins that take the match
	Ticks   int       `json:"ticks,omitempty"`   // the length of a round in Score mode
	Pieces  int       `json:"pieces,omitempty"`  // alone: stop after so many, and keep the level at 1
	SRSPlus bool      `json:"srsplus,omitempty"` // turn by tetris.SRSPlus
	Start   *Start    `json:"start,omitempty"`   // practice from a position
}

// Start is a position to play from.
type Start struct {
	Board tetris.Board  `json:"board"`
	Queue []tetris.Kind `json:"queue,omitempty"`
	Hold  tetris.Kind   `json:"hold,omitempty"`
}

// TickLimit gives the length of a round, or 0 if it has none.
func (s *Setup) TickLimit() int {
	switch s.Mode {
	case Score:
		return s.Ticks
	case Ultra:
		return ultraTicks
	default:
		return 0
	}
}

// LineGoal gives the lines that end the game, or 0 if none do.
func (s *Setup) LineGoal() int {
	if s.Mode == Sprint {
		return sprintLines
	}
	return 0
}
