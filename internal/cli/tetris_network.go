package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/tetris/wellline"
)

type tetrisHostOptions struct {
	hostOptions
	tetrisRules
	tetrisSeat
}

func newTetrisHostCommand(a *app) *cobra.Command {
	var o tetrisHostOptions
	cmd := &cobra.Command{
		Use:     "host",
		Short:   "Invite a friend to a match",
		Example: "  duel tetris host\n  duel tetris host --rounds 3 --srs-plus\n  duel tetris host --mode score --duration 2m\n  duel tetris host --hub hub.example.org",
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.hostTetris(cmd.Context(), o) },
	}
	o.mode = battle.Versus
	choiceFlag(cmd, &o.mode, "mode", "versus sends garbage, classic does not, and score is a timed race for points",
		battle.Versus, battle.Classic, battle.Score)
	rangeFlag(cmd, &o.rounds, "rounds", "play until one side has won `N` rounds (default 1)", battle.MaxRounds)
	o.hostOptions.addFlags(cmd)
	o.tetrisRules.addFlags(cmd)
	o.tetrisSeat.addFlags(cmd)
	return cmd
}

func (a *app) hostTetris(ctx context.Context, o tetrisHostOptions) error {
	setup, err := o.setup(battle.Versus)
	if err != nil {
		return err
	}
	if o.onHub() {
		return a.hostTetrisAtHub(ctx, o, setup)
	}
	config, err := a.doorConfig(ctx, o.hostOptions, runner.Protocol)
	if err != nil {
		return err
	}
	host, err := link.ListenUDP(o.listen, link.NewDoor(config))
	if err != nil {
		return err
	}
	defer host.Close()
	if err := a.checkWellUI(o.ui); err != nil {
		return err
	}
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	if o.internet {
		defer a.openWellPort(waiting, &host.Invite)()
	}
	defer lan.AnnounceHost(host.Invite)()
	guestCame := a.announce(host.Invite)
	options := a.runnerOptions(o.tetrisSeat, battle.Host, setup)
	options.WatchCommand = host.Invite.Command(link.Spectator)
	game := runner.Host(host.Arrivals(), options)
	if o.ui != wellJSON {
		err = game.AwaitGuest(ctx)
	} else if err = wellline.Listening(a.stdout, host.Invite); err == nil {
		_ = game.AwaitGuest(ctx) // A script that stops waiting is still owed the end event.
	}
	guestCame()
	stopWaiting()
	if err != nil {
		_ = game.Close()
		return err
	}
	return a.showGame(ctx, o.ui, game)
}

// tetrisJoinOptions serve watch too.
type tetrisJoinOptions struct {
	joinOptions
	tetrisSeat
}

func newTetrisJoinCommand(a *app) *cobra.Command {
	var o tetrisJoinOptions
	cmd := a.tetrisGuestCommand(&o, &cobra.Command{
		Use:     "join [HOST[:PORT]]",
		Short:   "Join a friend's match",
		Example: "  duel tetris join 192.168.1.20 --code K7Q-M2X-PD4\n  duel tetris join --hub hub.example.org --code K7Q-M2X-PD4",
	})
	o.tetrisSeat.addFlags(cmd)
	return cmd
}

func newTetrisWatchCommand(a *app) *cobra.Command {
	o := tetrisJoinOptions{joinOptions: joinOptions{watch: true}}
	cmd := a.tetrisGuestCommand(&o, &cobra.Command{
		Use:     "watch [HOST[:PORT]]",
		Short:   "Watch a match, with the code for spectators",
		Example: "  duel tetris watch 192.168.1.20 --code 3HB-9TE-WZ1",
	})
	o.ui.addFlag(cmd)
	return cmd
}

func (a *app) tetrisGuestCommand(o *tetrisJoinOptions, cmd *cobra.Command) *cobra.Command {
	cmd.Args = o.takeArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.joinGame(cmd.Context(), runner.Protocol.Game, o.joinOptions, func(join joinOptions) error {
			return a.joinTetris(cmd.Context(), tetrisJoinOptions{join, o.tetrisSeat})
		})
	}
	o.joinOptions.addFlags(cmd)
	return cmd
}

func (a *app) joinTetris(ctx context.Context, o tetrisJoinOptions) error {
	if err := a.checkWellUI(o.ui); err != nil {
		return err
	}
	if o.onHub() {
		return a.joinTetrisAtHub(ctx, o)
	}
	host, err := joinHost(ctx, a, o.joinOptions, runner.Protocol, link.DialUDP)
	if err != nil {
		return err
	}
	start := runner.Join
	if o.watch {
		start = runner.Watch
	}
	// The host's setup is the one that counts: this seed is the bot's alone.
	options := a.runnerOptions(o.tetrisSeat, battle.Guest, battle.Setup{Seed: randomSeed()})
	return a.showGame(ctx, o.ui, start(host.conn, options))
}
