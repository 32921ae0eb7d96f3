// Package cli is duel's command line. It declares the commands and their flags, and calls package app.
//
// [Main] owns one goroutine, which closes the router ports that an earlier run left open.
package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/menu"
	"github.com/duel/duel/internal/app/start"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/internal/xiangqi/protocol"
)

// Main runs a command line and returns its exit status.
func Main(args []string) int {
	ctx, stop := watchSignals()
	defer stop()

	a := app.New()
	var cleanUp task.Group
	defer cleanUp.Wait()
	command.HoldWindowAtPanic(func() { holdWindow(ctx, a) })
	defer task.Panic()
	user := a.User()
	cleanUp.Go(func() { user.CloseLeftoverPorts(ctx) })

	var player playerFlags
	loadPlayer := func() error { return a.LoadPlayer(player.name, player.language) }
	status, advice, err := command.Execute(ctx, newRootCommand(a, &player), args, loadPlayer)
	needsNoMessage := errors.Is(err, command.ErrReported) || errors.Is(err, context.Canceled) || isClosedOutput(err)
	if err != nil && !needsNoMessage {
		fmt.Fprintln(a.Stderr, sanitize.Text(a.Lang.Error(err))+advice)
		holdWindow(ctx, a)
	}
	return status
}

// holdWindow waits for Enter if duel was started by a double-click on Windows, where the window
// would close before anyone had read the error.
func holdWindow(ctx context.Context, a *app.App) {
	if command.OwnsWindow() {
		fmt.Fprintln(a.Stderr, a.Lang.T("menu.press_enter"))
		_, _ = a.User().ReadLine(ctx)
	}
}

// Command is the tree of commands, from which a release's manual pages and completions are written.
func Command() *cobra.Command { return newRootCommand(app.New(), &playerFlags{}) }

func newRootCommand(a *app.App, player *playerFlags) *cobra.Command {
	const example = `  duel                    # open the menu
  duel start              # open the start page, in your browser
  duel xiangqi host       # invite a friend to Xiangqi
  duel join K7Q-M2X-PD4   # join a friend's game, by its code
  duel tetris play        # play Tetris alone`
	root := command.Group("duel", "Play Xiangqi or Tetris with a friend over a network", example)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if doubleClicked() {
			return start.Run(cmd.Context(), a, start.Options{})
		}
		if !a.HasTerminal() {
			return cmd.Help()
		}
		return menu.Run(cmd.Context(), a)
	}
	root.PersistentFlags().StringVar(&player.name, "name", "",
		"your `NAME`, as the other player sees it (default: the saved one, then your account's)")
	root.PersistentFlags().StringVar(&player.language, "lang", "",
		"the `LANGUAGE`: en, zh-Hans, zh-Hant or vi (default: the saved one, then the system's)")
	root.AddCommand(
		newStartCommand(a),
		newXiangqiGroup(a),
		newTetrisGroup(a),
		newJoinCommand(a),
		newLobbyCommand(a),
		newPlayerGroup(a),
		newResumeCommand(a),
		newGamesCommand(a),
		newDoctorCommand(a),
		newDemoCommand(a),
		newInternetTopic(),
	)
	return command.Finish(root, protocolVersions())
}

// playerFlags are the flags that every command has.
type playerFlags struct{ name, language string }

func protocolVersions() string {
	var text strings.Builder
	for _, spoken := range []transport.Protocol{protocol.Xiangqi, runner.Protocol} {
		versions := strings.Trim(fmt.Sprint(spoken.Versions), "[]")
		fmt.Fprintf(&text, "%s protocol: %s\n", spoken.Game, versions)
	}
	fmt.Fprintln(&text, "hub protocol:", hubapi.Version)
	return text.String()
}
