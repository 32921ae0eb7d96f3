package seat

import "github.com/duel/duel/xiangqi"

// Reviewable reports whether the game is saved and over for good, so that an engine's help can do no harm.
// A game that was left may yet be resumed.
func (v *View) Reviewable() bool {
	return v.Role != Spectator && v.Result != nil && v.Result.File != "" && v.Result.Score != string(xiangqi.Unfinished) && len(v.Moves) > 0
}
