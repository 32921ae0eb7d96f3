package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/bot"
	"github.com/duel/duel/internal/tetris/runner"
)

// The demo's bots play spins, and are near enough in strength that either may win.
const (
	demoHostLevel  = 9
	demoGuestLevel = 8
	demoRounds     = 3
)

func newDemoCommand(a *app) *cobra.Command {
	games := []string{"xiangqi", "tetris"}
	return &cobra.Command{
		Use:       "demo [xiangqi|tetris]",
		Short:     "Watch two bots play over real loopback sockets, in this terminal",
		Long:      "Watch two bots play over real loopback sockets, in this terminal.\nWith no game named, it is the one that you played last, and Tetris to begin with.",
		Example:   "  duel demo\n  duel demo xiangqi",
		ValidArgs: games,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && !slices.Contains(games, args[0]) {
				return command.Usagef(`there is no demo of %q: try "duel demo xiangqi" or "duel demo tetris"`, strings.Join(args, " "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "xiangqi") || len(args) == 0 && a.playedXiangqiLast() {
				return a.demoXiangqi(cmd.Context())
			}
			return a.demoTetris(cmd.Context())
		},
	}
}

func (a *app) playedXiangqiLast() bool {
	games, _ := a.savedGames() // A demo needs none of them.
	return len(games) > 0 && games[0].kind != savedReplay
}

// demoTetris runs a host and a guest in this process, and shows the host's screen.
func (a *app) demoTetris(ctx context.Context) (err error) {
	if !a.hasTerminal() {
		return i18n.Errorf("well.demo_needs_terminal")
	}
	seat := func(seat battle.Seat, level int) runner.Options {
		o := runner.Options{Setup: battle.Setup{Mode: battle.Versus, Seed: randomSeed(), Rounds: demoRounds}}
		o.Setup.Names[seat] = a.lang.T("battle.bot_name", "level", level)
		o.Programs[seat] = bot.New(level, o.Setup.Seed)
		return o
	}
	hostSeat, guestSeat := seat(battle.Host, demoHostLevel), seat(battle.Guest, demoGuestLevel)

	code := link.NewCode()
	door := link.NewDoor(link.DoorConfig{Protocol: runner.Protocol, Name: hostSeat.Setup.Names[battle.Host], Code: code})
	listener, err := link.ListenUDP("127.0.0.1:0", door)
	if err != nil {
		return err
	}
	defer listener.Close()
	target, _, err := link.ParseTarget(listener.Invite.Places()[0])
	if err != nil {
		return err
	}
	channel, err := link.DialUDP(ctx, target, link.Ticket{
		Protocol: runner.Protocol, Name: guestSeat.Setup.Names[battle.Guest], Code: code, Token: link.NewToken(),
	})
	if err != nil {
		return err
	}
	guest := runner.Join(channel, guestSeat)
	defer func() { err = cmp.Or(err, guest.Close()) }()
	return a.showGame(ctx, wellTerminal, runner.Host(listener.Arrivals(), hostSeat))
}
