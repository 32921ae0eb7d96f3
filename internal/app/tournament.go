package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/hubclient"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/sys/task"
)

const (
	tournamentPoll = 500 * time.Millisecond
	// resultShownFor is how long a finished game stays on the screen, before the tournament goes on.
	resultShownFor = 5 * time.Second
	// withdrawalTimeout is how long a player who leaves waits for the hub to take note.
	withdrawalTimeout = 2 * time.Second
)

// entrant is the user's part in a tournament.
type entrant struct {
	app    *App
	front  frontEnd
	client *hubclient.Client
	bind   string
	report tournamentReport
	// input is nil unless the front end is a line interface.
	input  *sharedInput
	latest hubapi.Tournament
}

// playPastedTournament is [App.PlayTournament] for a link or a command, and reports whether the text was one.
func (a *App) playPastedTournament(ctx context.Context, game, text string, o JoinOptions) (found bool, err error) {
	pasted, err := invitation.Parse(text)
	if pasted.Page != hubapi.RouteTournamentPage || o.Guest.Watch {
		return false, nil
	}
	if err != nil {
		return true, command.AsUsage(err)
	}
	o.Guest.Hub = connect.Hub{Address: string(pasted.Hub)}
	return true, a.PlayTournament(ctx, game, string(pasted.Code), o)
}

// PlayTournament enters a tournament, plays each game that it brings, and shows the standings. Whoever leaves
// before the end is withdrawn, and can enter again. With no game named, either will do.
func (a *App) PlayTournament(ctx context.Context, game, typedCode string, o JoinOptions) error {
	code, err := secure.ParseCode(typedCode)
	if err != nil {
		return command.AsUsage(err)
	}
	o.Board.Stay = false
	e := &entrant{app: a, bind: o.Guest.Bind}
	e.client, err = a.User().Client(o.Guest.Hub, e.bind)
	if err != nil {
		return err
	}
	defer e.client.Close()
	if err := e.enter(ctx, game, code, o.FrontEnds); err != nil {
		return err
	}
	ui := o.Board.UI
	if e.latest.Game == Tetris {
		ui = o.Seat.UI
	}
	e.report = tournamentReport{out: a.lineOutput(ctx), lang: a.Lang, asJSON: ui == JSONUI}
	if a.InMenu { // The menu has the terminal, and shows what is said to the user.
		e.report.out = a.Stderr
	}
	if ui == JSONUI || ui == TextUI {
		e.input = shareInput(a.Stdin)
	}
	e.report.entered(e.latest, e.client.Address)
	err = e.follow(ctx)
	if e.latest.State != hubapi.TournamentFinished {
		e.withdraw(ctx)
	}
	return err
}

func (e *entrant) enter(ctx context.Context, game string, code secure.Code, fronts FrontEnds) error {
	offered, err := e.client.Tournament(ctx, code, hubapi.Tournament{})
	if err != nil {
		return err
	}
	if game != "" && offered.Game != game {
		return hubapi.Refuse(hubapi.ErrWrongGame.Reason, offered.Game)
	}
	e.front = fronts.of(offered.Game)
	if err := e.front.check(e.app); err != nil {
		return err
	}
	e.latest, err = e.client.EnterTournament(ctx, code)
	return err
}

// follow returns at the end of the tournament, or when the user leaves it.
func (e *entrant) follow(ctx context.Context) error {
	for {
		e.report.progress(e.latest)
		if e.latest.State == hubapi.TournamentFinished || e.report.err != nil {
			return e.report.err
		}
		var left bool
		var err error
		if room := ownRoom(e.latest); room != "" {
			left, err = e.play(ctx, room)
		} else {
			left = e.wait(ctx)
		}
		if left || err != nil {
			return err
		}
		if err := e.refresh(ctx); err != nil {
			return err
		}
	}
}

// ownRoom is where the user has a game to play, if anywhere.
func ownRoom(t hubapi.Tournament) string {
	i := slices.IndexFunc(t.Games, func(game hubapi.Pairing) bool { return game.Room != "" && game.Has(t.You) })
	if i < 0 {
		return ""
	}
	return t.Games[i].Room
}

// wait lets a moment pass between games.
func (e *entrant) wait(ctx context.Context) (left bool) {
	moment, cancel := context.WithTimeout(ctx, tournamentPoll)
	defer cancel()
	if e.input == nil {
		<-moment.Done()
		return false
	}
	return e.input.awaitQuit(moment)
}

// refresh tries for as long as the hub is away.
func (e *entrant) refresh(ctx context.Context) error {
	for tries := 0; ; tries++ {
		var err error
		e.latest, err = e.client.Tournament(ctx, e.latest.Code, e.latest)
		if err == nil || hubapi.IsFinal(err) || ctx.Err() != nil {
			return err
		}
		if tries == 0 {
			e.app.say("tournament.hub_away")
		}
		task.Sleep(ctx, tournamentPoll)
	}
}

// play shows one game. If that ends and the tournament still waits for its result, the user has left it, unless an
// outage has broken it off.
func (e *entrant) play(ctx context.Context, id string) (left bool, err error) {
	room, err := e.app.User().EnterRoom(ctx, e.client, e.bind, id)
	var joined *connect.Joined
	if err == nil {
		joined, err = room.Connect(ctx, e.front.protocol(), nil)
	}
	if err != nil {
		return e.wait(ctx), nil // The hub is restarting, or the game has just been settled. The next look will tell.
	}

	showing, closeScreen := context.WithCancel(ctx)
	defer closeScreen()
	var brokenOff bool
	stopWatching := task.Start(ctx, func(ctx context.Context) {
		brokenOff = e.awaitResult(ctx, id)
		task.Sleep(ctx, resultShownFor)
		closeScreen()
	})
	inGame := *e.app
	if e.input != nil {
		var stopFeeding func()
		inGame.commands, stopFeeding = e.input.feed()
		defer stopFeeding()
	}
	playErr := e.front.play(showing, &inGame, joined)
	stopWatching()
	if err := e.refresh(ctx); err != nil {
		return true, err
	}
	if ownRoom(e.latest) != id || brokenOff {
		return false, nil
	}
	return true, playErr
}

// awaitResult returns when a room is no longer the user's to play in, or the context ends. An outage breaks off a
// Tetris match for good, but a Xiangqi game only while it lasts.
func (e *entrant) awaitResult(ctx context.Context, id string) (brokenOff bool) {
	for t := e.latest; ownRoom(t) == id && task.Sleep(ctx, 2*tournamentPoll); {
		var err error
		t, err = e.client.Tournament(ctx, t.Code, t)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			brokenOff = true
		case t.Game != Tetris:
			brokenOff = false
		}
	}
	return brokenOff
}

// withdraw spares the next opponent a wait. If it fails, the no-show does the same.
func (e *entrant) withdraw(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), withdrawalTimeout)
	defer cancel()
	if _, err := e.client.Withdraw(ctx, e.latest.Code); err == nil {
		e.app.say("tournament.withdrawn")
	}
}
