package cli

import (
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/command"
)

const hostHelp = `Host a game, and send your friend the "duel join" command that appears. It works
on this network, or with --internet from anywhere: see "duel help internet".`

// Both games have these commands, which differ only in their examples and the flags of their front ends.

func newGameJoinCommand(a *app.App, game, example string) *cobra.Command {
	cmd := &cobra.Command{Use: "join [CODE | HOST[:PORT]]", Short: "Join a friend's game", Example: example}
	return asGuestCommand(cmd, a, game, connect.Guest{})
}

func newWatchCommand(a *app.App, game, example string) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "watch [CODE | HOST[:PORT]]",
		Short:   "Watch a game, with the spectators' code",
		Example: example,
	}
	return asGuestCommand(cmd, a, game, connect.Guest{Watch: true})
}

func asGuestCommand(cmd *cobra.Command, a *app.App, game string, guest connect.Guest) *cobra.Command {
	o := app.JoinOptions{Guest: guest}
	var tournament string
	cmd.Args = command.AtMost(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.Guest.Address = optionalArg(args)
		if !cmd.Flags().Changed("tournament") {
			return a.Join(cmd.Context(), game, o)
		}
		if o.Guest.Address != "" {
			return command.Usagef("a tournament is on a hub: give its address with --hub")
		}
		return a.PlayTournament(cmd.Context(), game, tournament, o)
	}
	addGuestFlags(cmd, a, &o.Guest)
	if !guest.Watch {
		cmd.Flags().StringVar(&tournament, "tournament", "", "enter the hub's tournament that has this `CODE`")
		cmd.MarkFlagsMutuallyExclusive("tournament", "code", "room")
	}
	switch {
	case game == app.Xiangqi:
		addBoardFlags(cmd, &o.Board)
	case guest.Watch:
		addTetrisUIFlags(cmd, &o.Seat)
	default:
		addSeatFlags(cmd, &o.Seat)
	}
	return cmd
}

func newPairCommand(a *app.App, game, example string) *cobra.Command {
	var o app.PairOptions
	cmd := &cobra.Command{
		Use:     "pair",
		Short:   "Play a rated game against whoever is waiting on a hub",
		Example: example,
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.Pair(cmd.Context(), game, o) },
	}
	addHubFlag(cmd, &o.Hub, "the hub to find an opponent on"+ownHub)
	if game == app.Tetris {
		addSeatFlags(cmd, &o.Seat)
		return cmd
	}
	cmd.Flags().StringVar(&o.Time, "time", hubapi.PairedTime,
		"each side's clock as `MIN+SEC`; you meet someone who asks for the same")
	addBoardFlags(cmd, &o.Board)
	return cmd
}
