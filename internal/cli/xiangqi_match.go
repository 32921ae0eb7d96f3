package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
	"github.com/duel/duel/internal/qr"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/internal/xiangqi/table"
)

type xiangqiHostOptions struct {
	host  hostOptions
	terms termsOptions
	board boardOptions
	// first is ask, host, guest or random. If empty, a board asks, and on a line interface the host goes first.
	first string
}

func newXiangqiHostCommand(a *app) *cobra.Command {
	var o xiangqiHostOptions
	cmd := &cobra.Command{
		Use:     "host",
		Short:   "Open a game and invite a friend",
		Example: "  duel xiangqi host\n  duel xiangqi host --time 10+5 --first random\n  duel xiangqi host --handicap horse --first host\n  duel xiangqi host --hub https://hub.example.org",
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.hostXiangqi(cmd.Context(), o) },
	}
	choiceFlag(cmd, &o.first, "first", "who plays Red, and so moves first (default: ask on a board, host with --ui text or json)",
		chooseAsk, string(table.Host), string(table.Guest), chooseRandom)
	o.terms.addFlags(cmd)
	o.host.addFlags(cmd)
	o.board.addFlags(cmd)
	return cmd
}

func (a *app) hostXiangqi(ctx context.Context, o xiangqiHostOptions) error {
	if o.first == "" {
		if o.first = chooseAsk; o.board.isLineUI() {
			o.first = string(table.Host)
		}
	}
	red := table.Player(o.first)
	if o.first == chooseAsk || o.first == chooseRandom {
		red = table.Nobody
	}
	terms, err := o.terms.terms(red)
	if err = cmp.Or(err, a.checkBoard(o.board)); err != nil {
		return err
	}
	terms.Ask = o.first == chooseAsk
	if o.host.onHub() {
		room, err := a.openRoom(ctx, o.host, lobby.Xiangqi, terms)
		if err != nil {
			return err
		}
		return a.playInRoom(ctx, room, "", o.board)
	}
	door, err := a.doorConfig(ctx, o.host, seat.Protocol)
	if err != nil {
		return err
	}
	s, err := seat.NewHost(a.seatOptions(o.board), terms, o.host.listen, door, visitorPages())
	if err != nil {
		return err
	}
	if o.host.internet {
		defer a.openSeatPort(ctx, s, 0)()
	}
	invite, _ := s.Invite()
	guestCame := a.announce(invite)
	if ui := o.board.chosenUI(); ui == boardTerminal {
		guestCame() // The board has the screen, and shows the firewall hint itself.
	} else if ui == boardWeb && isTerminal(a.stderr) {
		a.printQR(invite.URL(link.Player))
	}
	go func() {
		s.AwaitOpponent(ctx)
		guestCame()
	}()
	return a.showSeat(ctx, s, o.board)
}

// printQR offers a link to a phone.
func (a *app) printQR(url string) {
	fmt.Fprintln(a.stderr, a.lang.T("seat.scan"))
	qr.Print(a.stderr, url, true)
	fmt.Fprint(a.stderr, "    "+url+"\n\n") // In 24 rows, the code has pushed the link off the screen.
}

// xiangqiJoinOptions are a guest's, or with join.watch a spectator's.
type xiangqiJoinOptions struct {
	join  joinOptions
	board boardOptions
}

func newXiangqiJoinCommand(a *app) *cobra.Command {
	return a.xiangqiGuestCommand(false, &cobra.Command{
		Use:     "join [HOST[:PORT]]",
		Short:   "Join a friend's game",
		Example: "  duel xiangqi join 192.168.1.20 --code K7Q-M2X-PD4\n  duel xiangqi join 'http://192.168.1.20:10000/#K7Q-M2X-PD4'\n  duel xiangqi join --hub https://hub.example.org --code K7Q-M2X-PD4",
	})
}

func newXiangqiWatchCommand(a *app) *cobra.Command {
	return a.xiangqiGuestCommand(true, &cobra.Command{
		Use:     "watch [HOST[:PORT]]",
		Short:   "Watch a game, with its spectators' code",
		Example: "  duel xiangqi watch 192.168.1.20 --code 3HB-9TE-WZ1\n  duel xiangqi watch --hub https://hub.example.org --code 3HB-9TE-WZ1",
	})
}

func (a *app) xiangqiGuestCommand(watch bool, cmd *cobra.Command) *cobra.Command {
	o := xiangqiJoinOptions{join: joinOptions{watch: watch}}
	cmd.Args = o.join.takeArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.joinGame(cmd.Context(), seat.Protocol.Game, o.join, func(join joinOptions) error {
			return a.joinXiangqi(cmd.Context(), xiangqiJoinOptions{join, o.board})
		})
	}
	o.join.addFlags(cmd)
	o.board.addFlags(cmd)
	return cmd
}

func (a *app) joinXiangqi(ctx context.Context, o xiangqiJoinOptions) error {
	if err := a.checkBoard(o.board); err != nil {
		return err
	}
	if o.join.onHub() {
		room, err := a.enterRoom(ctx, o.join, lobby.Xiangqi)
		if err != nil {
			return err
		}
		return a.playInRoom(ctx, room, o.join.bind, o.board)
	}
	joined, err := joinHost(ctx, a, o.join, seat.Protocol, link.DialTCP)
	if err != nil {
		return err
	}
	s, err := seat.Join(a.seatOptions(o.board), joined.conn, joined.target, joined.ticket)
	if err != nil {
		return err
	}
	return a.showSeat(ctx, s, o.board)
}
