package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/sys/command"
)

func newJoinCommand(a *app.App) *cobra.Command {
	var o app.JoinOptions
	cmd := &cobra.Command{
		Use:   "join [CODE]",
		Short: "Find a friend's game by its code, and join it",
		Long: `Join a game of either kind by its code, or watch with the spectators' code.
A code that starts with a number is found anywhere on the internet, one that
starts with HUB on your hub, and any other on this network. A pasted link,
command or message will do for the code. With none, the games nearby are listed.
Tetris is shown in the terminal unless --ui is web or json.`,
		Example: `  duel join 42-K7Q-M2X-PD4      # a friend anywhere
  duel join K7Q-M2X-PD4         # a friend on this network
  duel join                     # pick from the games nearby
  duel join HUB-K7Q-M2X-PD4 --hub https://hub.example.org`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.Board.UI == app.WebUI || o.Board.UI == app.JSONUI {
				o.Seat = app.TetrisSeat{UI: o.Board.UI, NoBrowser: o.Board.NoBrowser}
			}
			return a.JoinAny(cmd.Context(), strings.Join(args, " "), o)
		},
	}
	addGuestFlags(cmd, a, &o.Guest)
	addBoardFlags(cmd, &o.Board)
	return cmd
}

func newLobbyCommand(a *app.App) *cobra.Command {
	var hub connect.Hub
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "lobby",
		Short: "Show a hub's challenges, live games and best players",
		Example: `  duel lobby --hub https://hub.example.org
  duel lobby --hub 192.168.1.20:10100 --json`,
		Args: command.Needs(),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.ShowLobby(cmd.Context(), hub, asJSON) },
	}
	addHubFlag(cmd, &hub, "the hub to look at"+ownHub)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole lobby as one JSON object")
	return cmd
}

func newResumeCommand(a *app.App) *cobra.Command {
	var o app.ResumeOptions
	cmd := &cobra.Command{
		Use:   "resume [HOST[:PORT]]",
		Short: "Go on with an unfinished Xiangqi match",
		Long: `Go on with the newest unfinished Xiangqi match. Both players run it, in either
order. The host listens where it did before, and the guest looks for it there
and then on this network. A match that began with --internet finds its way from
any network. A match on a hub goes on there, and HOST is the hub's address if
that has changed.`,
		Example: `  duel resume
  duel resume 192.168.1.31   # as the guest, if the host has a new address
  duel resume --match 20261225-1930`,
		Args: command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Address = optionalArg(args)
			return a.Resume(cmd.Context(), o)
		},
	}
	cmd.Flags().StringVar(&o.Listen, "listen", "", "as the host, the local `ADDR` to listen at")
	cmd.Flags().BoolVar(&o.Internet, "internet", false,
		"find each other from any network, if both players give it (default: as before)")
	addServerFlags(cmd, a)
	cmd.Flags().StringVar(&o.Match, "match", "",
		"an older match: its `FILE` in \"duel games\", or the start of that file's name")
	cmd.Flags().StringVar(&o.Engine, "engine", "",
		"in a match against an outside engine, go on with the one at this `PATH`")
	cmd.Flags().BoolVar(&o.NoAnnounce, "no-announce", false, "as the host, "+noAnnounceUsage)
	addBoardFlags(cmd, &o.Board)
	return cmd
}

func newGamesCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List saved Xiangqi games and Tetris replays",
		Example: "  duel games",
		Args:    command.Needs(),
		RunE:    func(*cobra.Command, []string) error { return a.PrintSavedGames() },
	}
}

func newDemoCommand(a *app.App) *cobra.Command {
	games := []string{app.Xiangqi, app.Tetris}
	return &cobra.Command{
		Use:   "demo [xiangqi|tetris]",
		Short: "Watch two bots play each other, in this terminal",
		Long: `Watch two bots play a real network match inside this computer.
With no game named, it is the one that you played last, or else Tetris.`,
		Example: `  duel demo
  duel demo xiangqi`,
		ValidArgs: games,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && !slices.Contains(games, args[0]) {
				const advice = `try "duel demo xiangqi" or "duel demo tetris"`
				return command.Usagef("there is no demo of %q: %s", strings.Join(args, " "), advice)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.Demo(cmd.Context(), optionalArg(args))
		},
	}
}
