package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/invitation"
	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
)

// nearbyHeadStart is how long this network has to itself, so that a code from the next desk seldom goes to a hub.
const nearbyHeadStart = 400 * time.Millisecond

func newJoinCommand(a *app) *cobra.Command {
	var o joinOptions
	var board boardOptions
	cmd := &cobra.Command{
		Use:   "join [CODE]",
		Short: "Find a friend's game by its code, and join it",
		Long: "Find a game of either kind on this network, or on your hub, and join it. A spectators' code watches.\n" +
			"A pasted link or command will do for the code. With none, the games nearby are listed.\n" +
			"Tetris is shown on the terminal unless --ui is json.",
		Example: "  duel join K7Q-M2X-PD4\n  duel join                     # pick from the games nearby\n  duel join K7Q-M2X-PD4 --hub hub.example.org",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.anyGame(o, board).join(cmd.Context(), strings.Join(args, " "))
		},
	}
	o.addFlags(cmd)
	board.addFlags(cmd)
	return cmd
}

// finder takes a guest who knows only part of an invitation to the game.
type finder struct {
	*app
	o joinOptions
	// game is empty if either will do, and then so will either role, unless o asks to watch.
	game string
	// play joins a game whose place is known, and plays it.
	play func(ctx context.Context, game string, o joinOptions) error
	// listing is where the games nearby are listed when there is nobody to ask.
	listing *os.File
}

func (a *app) anyGame(o joinOptions, board boardOptions) finder {
	f := finder{app: a, o: o, listing: a.stdout}
	well := wellTerminal
	if board.ui == boardJSON {
		well, f.listing = wellJSON, a.stderr
	}
	f.play = func(ctx context.Context, game string, o joinOptions) error {
		if game == lobby.Tetris {
			return a.joinTetris(ctx, tetrisJoinOptions{joinOptions: o, tetrisSeat: tetrisSeat{ui: well}})
		}
		return a.joinXiangqi(ctx, xiangqiJoinOptions{join: o, board: board})
	}
	return f
}

// joinGame runs one game's join or watch command, and first finds the game if the user has not said where it is.
func (a *app) joinGame(ctx context.Context, game string, o joinOptions, play func(joinOptions) error) error {
	hasCode := cmp.Or(o.code, os.Getenv("DUEL_CODE")) != ""
	f := finder{app: a, o: o, game: game, play: func(_ context.Context, _ string, o joinOptions) error { return play(o) }}
	switch {
	case o.room != "" || o.hub.text != "" && !o.hub.implied:
		return play(o)
	case o.address == "" && (hasCode || f.attended()), !hasCode && invitation.LooksLikeCode(o.address):
		return f.join(ctx, o.address)
	case o.address == "" && !o.onHub():
		return command.Usagef("HOST is missing: give the host's address, or --code to find the game on this network")
	}
	return play(o)
}

func (f finder) attended() bool { return !f.o.quiet && isTerminal(f.stdin) && isTerminal(f.stderr) }

// join acts on whatever the user has given or pasted.
func (f finder) join(ctx context.Context, text string) error {
	in, err := invitation.Parse(text)
	if f.o.code != "" && !in.Whole && text != "" { // The code is elsewhere, so this is a machine's name.
		in, err = invitation.Invitation{Address: text}, nil
	}
	if err != nil {
		return err
	}
	f.o.address, f.o.room = in.Address, cmp.Or(f.o.room, in.Room)
	f.o.code, f.o.watch = cmp.Or(f.o.code, string(in.Code), os.Getenv("DUEL_CODE")), f.o.watch || in.Role == link.Spectator
	if in.Hub != "" {
		f.o.hub = hubFlag{text: string(in.Hub)}
	}
	switch {
	case in.Address != "":
		return f.atAddress(ctx, cmp.Or(f.game, in.Game))
	case f.o.hub.text != "" && !f.o.hub.implied, f.o.room != "":
		return f.onHub(ctx)
	case f.o.code == "":
		return f.choose(ctx)
	}
	code, err := link.ParseCode(f.o.code)
	if err != nil {
		return err
	}
	return f.byCode(ctx, code)
}

// byCode looks on this network, then on the user's hub, then here for longer, and then asks.
func (f finder) byCode(ctx context.Context, code link.Code) error {
	if f.attended() {
		fmt.Fprintln(f.stderr, f.lang.T("nearby.looking"))
	}
	start := time.Now()
	hasTag := func(found lan.Found) bool { return found.Tag == code.Tag() || found.WatchTag == code.Tag() }
	search := lan.NewSearch(hasTag)
	defer search.Close()
	tries := attempts{finder: f, connected: search.Close}
	nearby := func(within time.Duration) bool {
		for found := range search.Until(ctx, start.Add(within)) {
			if tries.nearby(ctx, found, found.WatchTag == code.Tag()) {
				return true
			}
		}
		return false
	}

	var hubErr error
	if f.o.hub = f.ownHub(f.o.hub); f.o.hub.text != "" {
		if nearby(nearbyHeadStart) {
			return tries.err
		}
		var entry lobby.Entry
		if entry, hubErr = f.look(ctx); hubErr == nil {
			search.Close()
			return f.enter(ctx, entry)
		}
	}
	if nearby(lan.SearchTime) || tries.err != nil || ctx.Err() != nil {
		return cmp.Or(tries.err, ctx.Err())
	}
	search.Close()
	view, _ := search.View()
	return f.askWhere(ctx, whyNotFound(view, hasTag, hubErr))
}

// ownHub is DUEL_HUB's or else the saved one, unless the user has set both aside.
func (a *app) ownHub(flag hubFlag) hubFlag {
	if !flag.implied || flag.text != "" {
		return hubFlag{text: flag.text}
	}
	saved, _ := a.profile.Hub() // A fault in the settings has been told.
	return hubFlag{text: saved.Address}
}

func whyNotFound(view lan.View, wanted func(lan.Found) bool, hubErr error) error {
	for _, found := range view.Unreached {
		if wanted(found) {
			return i18n.Errorf("nearby.unreachable", "host", found.Addr)
		}
	}
	switch {
	case hubErr != nil && (view.Blocked || !errors.Is(hubErr, lobby.ErrWrongCode)):
		return hubErr
	case hubErr != nil:
		return lan.ErrNotFoundNorOnHub
	case view.Blocked:
		return view.Obstacle()
	}
	return lan.ErrNotFound
}

// askWhere gives up with the reason unless there is a person to ask, who answers.
func (f finder) askWhere(ctx context.Context, reason error) error {
	if !f.attended() {
		return reason
	}
	fmt.Fprint(f.stderr, f.lang.Error(reason)+"\n"+f.lang.T("nearby.ask_address"))
	answer, err := f.readLine(ctx)
	if err != nil || answer == "" {
		return cmp.Or(err, errReported)
	}
	if in, _ := invitation.Parse(answer); in.Code != "" && (in.Whole || invitation.LooksLikeCode(answer)) {
		f.o.code = "" // The answer has a better one.
	}
	f.o.hub.implied = f.o.hub.text != ""
	return f.join(ctx, answer)
}

func (f finder) onHub(ctx context.Context) error {
	var entry lobby.Entry
	look := func(code string) (err error) {
		f.o.code = code
		entry, err = f.look(ctx)
		return err
	}
	if f.o.room != "" {
		f.o.hub = f.ownHub(f.o.hub)
	}
	err := i18n.Errorf("lobby.need_code")
	if _, linked, _, _ := lobby.ParseInvite(f.o.hub.text); f.o.code != "" || linked != "" || f.o.room != "" {
		err = look(cmp.Or(f.o.code, string(linked)))
	} else if f.attended() {
		err = f.askForCode(ctx, err, look)
	}
	if err != nil {
		return err
	}
	return f.enter(ctx, entry)
}

// look asks the hub what a code is for, and takes nothing.
func (f finder) look(ctx context.Context) (lobby.Entry, error) {
	asked := lobby.Enter{Room: f.o.room, Look: true}
	if f.o.room == "" {
		var err error
		if asked.Code, err = link.ParseCode(f.o.code); err != nil {
			return lobby.Entry{}, err
		}
	}
	room, err := f.askHub(f.o.hub, f.o.bind, func(client *lobby.Client) (lobby.Entry, error) { return client.Enter(ctx, asked) })
	return room.Entry, err
}

func (f finder) enter(ctx context.Context, looked lobby.Entry) error {
	f.o.watch = f.o.watch || f.game == "" && looked.Seat == lobby.Spectator
	return f.play(ctx, cmp.Or(f.game, looked.Room.Game), f.o)
}
