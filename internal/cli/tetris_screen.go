package cli

import (
	"context"
	"fmt"

	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/tetris/welltui"
)

// showWell shows a Tetris game or a replay on the terminal until the player leaves.
func (a *app) showWell(ctx context.Context, game runner.Front) error {
	err := welltui.Run(ctx, game, a.profile, a.lang)
	if view := game.View(); view.File != "" && !view.Watching {
		fmt.Fprintln(a.stderr, a.lang.T("well.end.saved", "file", view.File))
	}
	return err
}
