package app

import (
	"context"
	"encoding/json"

	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/sys/command"
	xiangqimatch "github.com/duel/duel/internal/xiangqi/match"
)

// frontEnd is one game as the user wants it shown. It is all that hosting, joining and pairing know of a game.
type frontEnd interface {
	protocol() transport.Protocol
	// check fails if the game could not be shown. It is called before anyone is invited or a seat is taken.
	check(a *App) error
	// play shows a place that a host or a hub has given, until the user leaves it.
	play(ctx context.Context, a *App, joined *connect.Joined) error
}

// newGame is a game that is about to be hosted.
type newGame struct {
	front frontEnd
	// terms are shown in a hub's lobby. The wish goes only to the room.
	terms any
	wish  json.RawMessage
	// serve runs the game at this machine.
	serve func(*connect.Hosting) error
}

// host opens a new game, on a hub or at this machine, and plays it.
func (a *App) host(ctx context.Context, o connect.HostOptions, game newGame) error {
	if err := game.front.check(a); err != nil {
		return err
	}
	if o.OnHub() {
		room, err := a.User().OpenRoom(ctx, o, game.front.protocol().Game, game.terms)
		if err != nil {
			return err
		}
		return a.playInRoom(ctx, game.front, room, game.wish)
	}
	place, err := o.Place(ctx)
	if err != nil {
		return err
	}
	hosting, err := a.User().Host(ctx, game.front.protocol(), place)
	if err != nil {
		return err
	}
	return game.serve(hosting)
}

func (a *App) playInRoom(ctx context.Context, front frontEnd, room connect.Room, wish json.RawMessage) error {
	joined, err := room.Connect(ctx, front.protocol(), wish)
	if err != nil {
		return err
	}
	return front.play(ctx, a, joined)
}

// FrontEnds says how to show each game. Only the one that is played counts.
type FrontEnds struct {
	Board BoardOptions
	Seat  TetrisSeat
}

func (f FrontEnds) of(game string) frontEnd {
	if game == Tetris {
		return f.Seat
	}
	return f.Board
}

// JoinOptions are a guest's or a spectator's, in either game.
type JoinOptions struct {
	Guest connect.Guest
	FrontEnds
}

// Join joins or watches a game of one kind. With no address, it looks for the game first.
func (a *App) Join(ctx context.Context, game string, o JoinOptions) error {
	isTournament, err := a.playPastedTournament(ctx, game, o.Guest.Address, o)
	if isTournament {
		return err
	}
	return a.User().Join(ctx, game, o.Guest, a.Connector(o.FrontEnds))
}

// JoinAny joins a game of either kind by text, which is a code, a link or a command. With no text, it lists the
// games nearby.
func (a *App) JoinAny(ctx context.Context, text string, o JoinOptions) error {
	isTournament, err := a.playPastedTournament(ctx, "", text, o)
	if isTournament {
		return err
	}
	listing := a.Stdout
	if o.Board.UI == JSONUI {
		listing = a.Stderr
	}
	return a.User().JoinAny(ctx, text, o.Guest, listing, a.Connector(o.FrontEnds))
}

// Connector returns the last step of joining, for a game whose place is known: it connects and plays.
func (a *App) Connector(fronts FrontEnds) connect.Play {
	return func(ctx context.Context, game string, guest connect.Guest) error {
		front := fronts.of(game)
		if err := front.check(a); err != nil {
			return err
		}
		joined, err := a.User().Connect(ctx, front.protocol(), guest)
		if err != nil {
			return err
		}
		return front.play(ctx, a, joined)
	}
}

// PairOptions say where to find an opponent.
type PairOptions struct {
	Hub connect.Hub
	// Time is a Xiangqi game's clock, or empty for the usual one.
	Time string
	FrontEnds
}

// Pair plays a rated game against whoever is waiting on a hub.
func (a *App) Pair(ctx context.Context, game string, o PairOptions) error {
	control, err := xiangqimatch.ParseTimeControl(o.Time)
	if err != nil {
		return command.AsUsage(err)
	}
	if o.Time != "" && !control.Timed() {
		return command.Usagef("a rated game needs a clock: give one, as in --time %s", hubapi.PairedTime)
	}
	front := o.of(game)
	if err := front.check(a); err != nil {
		return err
	}
	room, err := a.User().Pair(ctx, o.Hub, hubapi.Pair{Game: game, Time: o.Time})
	if err != nil {
		return err
	}
	return a.playInRoom(ctx, front, room, nil)
}
