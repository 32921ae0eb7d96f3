// Package cli is duel's command line: it reads flags and wires the parts together.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/build"
	"github.com/duel/duel/internal/plain"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// Main runs a command line and returns its exit status.
func Main(args []string) int {
	ctx, stop := watchSignals()
	defer stop()

	a := newApp()
	root := a.rootCommand()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)

	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported), errors.Is(err, context.Canceled), a.isClosedOutput(err):
		return exitFailed
	case isUsage || !a.started:
		fmt.Fprintf(a.stderr, "%s (see \"%s --help\")\n", plain.Text(a.lang.Error(err)), cmd.CommandPath())
		a.holdWindow(ctx)
		return exitUsage
	default:
		fmt.Fprintln(a.stderr, plain.Text(a.lang.Error(err)))
		a.holdWindow(ctx)
		return exitFailed
	}
}

// holdWindow waits for Enter if duel was started by a double-click on Windows, where the window
// would close before anyone had read the error.
func (a *app) holdWindow(ctx context.Context) {
	if mousetrap.StartedByExplorer() && a.hasTerminal() {
		fmt.Fprintln(a.stderr, a.lang.T("menu.press_enter"))
		_, _ = a.readLine(ctx)
	}
}

// Command is the tree of commands, from which a release's manual pages and completions are written.
func Command() *cobra.Command { return newApp().rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	cobra.MousetrapHelpText = "" // Otherwise a double-click on Windows exits at once.
	cobra.EnableCommandSorting = false

	root := group("duel", "Play Xiangqi or Tetris with a friend over a network",
		"  duel                    # open the menu\n  duel xiangqi host       # invite a friend to Xiangqi\n  duel join K7Q-M2X-PD4   # join a friend's game, by its code\n  duel tetris play        # play Tetris alone")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = build.Version()
	root.SetVersionTemplate(versionText())
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if !a.hasTerminal() {
			return cmd.Help()
		}
		return openMenu(cmd.Context(), a)
	}
	root.PersistentFlags().StringVar(&a.nameFlag, "name", "", "your `NAME`, as the other player sees it (default: the saved one, then your account's)")
	root.PersistentFlags().StringVar(&a.langFlag, "lang", "", "the `LANGUAGE`: en, zh-Hans, zh-Hant or vi (default: the saved one, then the system's)")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		// Cobra checks these after this hook, but they are wrong usage too.
		if err := errors.Join(cmd.ValidateRequiredFlags(), checkFlagGroups(cmd)); err != nil {
			return err
		}
		return a.start()
	}

	xiangqi := group("xiangqi", "Play and study Xiangqi (Chinese chess)", "  duel xiangqi host\n  duel xiangqi join 192.168.1.20 --code K7Q-M2X-PD4")
	tetris := group("tetris", "Play Tetris, against a friend or alone", "  duel tetris host\n  duel tetris join 192.168.1.20 --code K7Q-M2X-PD4")
	xiangqi.AddCommand(newXiangqiHostCommand(a), newXiangqiJoinCommand(a), newXiangqiWatchCommand(a), newXiangqiPairCommand(a), newXiangqiPlayCommand(a),
		newReviewCommand(a), newAnalyzeCommand(a), newConvertCommand(a), newEngineCommand(a), newJudgeCommand(a), newPerftCommand(a))
	tetris.AddCommand(newTetrisHostCommand(a), newTetrisJoinCommand(a), newTetrisWatchCommand(a), newTetrisPairCommand(a), newTetrisPlayCommand(a), newTetrisReplayCommand(a))
	root.AddCommand(xiangqi, tetris, newJoinCommand(a), newLobbyCommand(a), newResumeCommand(a), newGamesCommand(a), newDemoCommand(a), newVersionCommand(a), newCompletionCommand(a), newInternetTopic())
	return root
}

// group is a command that only holds others.
func group(name, short, example string) *cobra.Command {
	return &cobra.Command{
		Use:                        name,
		Short:                      short,
		Example:                    example,
		SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return usagef("there is no command %q: did you mean %q?", args[0], near[0])
			}
			return usagef("there is no command %q", args[0])
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}
