// Package intent is what the terminal's menu and the browser's start page both ask for: a [Request], which stands
// for a use case of package app.
package intent

import (
	"cmp"
	"context"
	"time"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/internet"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/secure"
	tetrismatch "github.com/duel/duel/internal/tetris/match"
	tetristerm "github.com/duel/duel/internal/tetris/ui/term"
	"github.com/duel/duel/internal/text/i18n"
)

// Action is what a Request asks for.
type Action string

// The actions.
const (
	Host     Action = "host"
	Join     Action = "join"
	Watch    Action = "watch"
	Pair     Action = "pair"
	Enter    Action = "enter" // a tournament
	SignIn   Action = "sign-in"
	Play     Action = "play"
	Demo     Action = "demo"
	Resume   Action = "resume"
	Replay   Action = "replay"
	Review   Action = "review"
	Library  Action = "library"
	Settings Action = "settings"
)

// Request is a filled-in form. Its values are those of the commands' flags, and
// an empty one means the flag's default.
type Request struct {
	Action Action
	// Game is empty for a guest who has to find out.
	Game string
	Name string
	Lang i18n.Lang

	// Local is the address to listen on or to connect from. Remote is the host
	// to join, or for a host the only address to admit.
	Local, Remote, Code string
	// Mailbox lists the servers that a pasted command has named.
	Mailbox string
	// Open and Internet are a host's.
	Open, Internet bool

	// Hub is where the game is, and Room its ID in the lobby there: a room's, or a finished game's.
	Hub, Room string
	// OwnHub is where to look for a code that is not nearby.
	OwnHub string

	// Against is the level of the computer as the opponent, or zero for none.
	Against int

	// UI, Time, FEN and Side are for Xiangqi.
	UI, Time, FEN, Side string
	// First is who moves first in a hosted match of Xiangqi.
	First string

	// Mode, Rounds, Duration and Fumen are for Tetris.
	Mode     string
	Rounds   int
	Duration time.Duration
	Fumen    string
	// Rows and HouseRules are, too.
	Rows       int
	HouseRules tetrismatch.HouseRules
	// TetrisPage has Tetris open in the browser.
	TetrisPage bool
	// Players is how many play Tetris, or zero for two.
	Players int

	// Path is the saved game to open.
	Path string
}

// Run calls the use case that a request stands for. It takes a copy of the App, to put the name and language in.
func (r Request) Run(ctx context.Context, user app.App) error {
	r = r.withTypedHub()
	a := &user
	a.Name = r.Name
	a.Lang = r.Lang
	a.InMenu = true
	board := app.BoardOptions{UI: app.UI(r.UI)}
	var seat app.TetrisSeat
	if r.TetrisPage {
		seat.UI = app.WebUI
	}
	fronts := app.FrontEnds{Board: board, Seat: seat}
	terms := app.XiangqiTerms{Time: r.Time, FEN: r.FEN}
	rules := app.TetrisRules{Mode: tetrismatch.Mode(r.Mode), Rounds: r.Rounds, Duration: r.Duration}
	rules.HouseRules = r.HouseRules
	hub := connect.Hub{Address: r.Hub}
	switch r.Action {
	case Host:
		if r.Game == app.Tetris {
			rules.Players = r.Players
			return a.HostTetris(ctx, app.TetrisHostOptions{Host: r.host(), TetrisRules: rules, TetrisSeat: seat})
		}
		return a.HostXiangqi(ctx, app.XiangqiHostOptions{Host: r.host(), Terms: terms, Board: board, First: r.First})
	case Join, Watch:
		var err error
		a.Servers.Mailboxes, err = internet.ParseMailboxes(r.Mailbox)
		if err != nil {
			return err
		}
		if r.Game == "" {
			return a.JoinAny(ctx, r.Remote, app.JoinOptions{Guest: r.guest(), FrontEnds: fronts})
		}
		return a.Connector(fronts)(ctx, r.Game, r.guest())
	case Pair:
		return a.Pair(ctx, r.Game, app.PairOptions{Hub: hub, Time: r.Time, FrontEnds: fronts})
	case Enter:
		return a.PlayTournament(ctx, "", r.Code, app.JoinOptions{Guest: r.guest(), FrontEnds: fronts})
	case SignIn:
		a.Stdout = a.Stderr // The menu has the terminal.
		return a.SignIn(ctx, hub, r.Code)
	case Demo:
		return a.Demo(ctx, r.Game)
	case Review, Replay:
		if r.Hub != "" {
			return a.OpenFinished(ctx, hub, r.Game, r.Room, fronts)
		}
		if r.Action == Replay {
			return a.ReplayTetris(ctx, r.Path, seat)
		}
		return a.Review(ctx, app.ReviewOptions{File: r.Path, Board: board, Listen: r.Local})
	case Library:
		return a.Review(ctx, app.ReviewOptions{Library: true, Board: board, Listen: r.Local})
	case Resume:
		return a.Resume(ctx, app.ResumeOptions{Match: r.Path, Board: board})
	case Settings:
		return tetristerm.EditSettings(ctx, a.Profile, a.Lang)
	default:
		if r.Game == app.Tetris {
			o := app.TetrisPlayOptions{TetrisRules: rules, Against: r.Against, Rows: r.Rows, Fumen: r.Fumen}
			o.TetrisSeat = seat
			return a.PlayTetris(ctx, o)
		}
		o := app.XiangqiPlayOptions{Terms: terms, Board: board, Side: r.Side, Level: r.Against, HotSeat: r.Against == 0}
		return a.PlayXiangqi(ctx, o)
	}
}

// HubAddress is the hub that a request goes to, if it goes to one.
func (r Request) HubAddress() hubapi.Address {
	pasted, _ := invitation.Parse(r.Remote)
	hub, _ := hubapi.ParseAddress(cmp.Or(r.withTypedHub().Hub, string(pasted.Hub), r.OwnHub))
	return hub
}

// withTypedHub takes the address that a guest has typed beside a hub's code for that hub's. No host has such a code.
func (r Request) withTypedHub() Request {
	typed, _ := invitation.Parse(r.Remote)
	if r.Action != Host && typed.Address != "" && secure.Code(r.Code).ForHub() {
		r.Hub = r.Remote
		r.Remote = ""
		r.Game = "" // The code tells.
	}
	return r
}

// ForSaved is what choosing a saved game asks for.
func ForSaved(game app.SavedGame) Action {
	switch {
	case game.Game == app.Tetris:
		return Replay
	case game.Resumable:
		return Resume
	}
	return Review
}

func (r Request) host() connect.HostOptions {
	host := connect.HostOptions{
		Listen:   r.Local,
		Code:     r.Code,
		Open:     r.Open,
		Internet: r.Internet,
		Hub:      connect.Hub{Address: r.Hub},
	}
	if r.Remote != "" {
		host.Allow = []string{r.Remote}
	}
	return host
}

func (r Request) guest() connect.Guest {
	hub := connect.Hub{Address: r.Hub}
	if r.Hub == "" && (r.Remote == "" || r.Game == "") {
		hub = connect.Hub{Address: r.OwnHub, Implied: true}
	}
	return connect.Guest{
		Address: r.Remote,
		Code:    r.Code,
		Bind:    r.Local,
		Watch:   r.Action == Watch,
		Hub:     hub,
		Room:    r.Room,
		Quiet:   true,
	}
}
