package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/tetris/welltui"
)

// showWell shows a Tetris game or a replay on the terminal until the player leaves.
func (a *app) showWell(ctx context.Context, game runner.Front) error {
	err := welltui.Run(ctx, game, a.profile, a.lang)
	if live, isLive := game.(*runner.Game); isLive {
		// Only a closed game is sure to have saved its replay.
		err = cmp.Or(err, live.Close())
		if file := live.View().File; file != "" {
			fmt.Fprintln(a.stderr, a.lang.T("well.end.saved", "file", file))
		}
	}
	return err
}
