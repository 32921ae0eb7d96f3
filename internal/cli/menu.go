package cli

import (
	"context"
	"os"

	"github.com/duel/duel/internal/build"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/menu"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/welltui"
	"github.com/duel/duel/internal/xiangqi/boardtui"
)

func openMenu(ctx context.Context, a *app) error {
	look, _ := boardtui.LoadLook(a.profile) // The board reports a fault in its settings.
	var hub hubFlag
	hub.imply()
	return menu.Run(ctx, menu.Options{
		Profile: a.profile, Version: build.Version(), Name: a.name, Lang: a.lang,
		Light: look.Light(), UI: string(boardOptions{}.chosenUI()), Hub: a.ownHub(hub).text,
		Run: func(ctx context.Context, request menu.Request, out *os.File) error {
			asked := *a
			asked.name, asked.lang, asked.stderr = request.Name, request.Lang, out
			switch request.Game {
			case menu.Tetris:
				return asked.runTetrisRequest(ctx, request)
			case menu.Xiangqi:
				return asked.runXiangqiRequest(ctx, request)
			}
			return asked.anyGame(joinOptionsOf(request), boardOptions{ui: boardUI(request.UI)}).join(ctx, request.Remote)
		},
		Saved: func(lang i18n.Lang) ([]menu.SavedGame, error) {
			asked := *a
			asked.lang = lang
			return asked.savedForMenu()
		},
	})
}

func (a *app) runXiangqiRequest(ctx context.Context, r menu.Request) error {
	board, terms := boardOptions{ui: boardUI(r.UI)}, termsOptions{time: r.Time, fen: r.FEN}
	switch r.Action {
	case menu.Host:
		return a.hostXiangqi(ctx, xiangqiHostOptions{host: hostOptionsOf(r), terms: terms, board: board})
	case menu.Join, menu.Watch:
		return a.joinXiangqi(ctx, xiangqiJoinOptions{join: joinOptionsOf(r), board: board})
	case menu.Pair:
		return a.pairXiangqi(ctx, xiangqiPairOptions{hub: hubFlag{text: r.Hub}, time: r.Time, board: board})
	case menu.Review:
		return a.reviewXiangqi(ctx, reviewOptions{file: r.Path, board: board})
	case menu.Resume:
		return a.resumeXiangqi(ctx, resumeOptions{match: r.Path, board: board})
	case menu.Demo:
		return a.demoXiangqi(ctx)
	default:
		return a.playXiangqi(ctx, xiangqiPlayOptions{terms: terms, board: board, side: r.Side, level: r.Against, hotSeat: r.Against == 0})
	}
}

func (a *app) runTetrisRequest(ctx context.Context, r menu.Request) error {
	rules := tetrisRules{mode: battle.Mode(r.Mode), rounds: r.Rounds, duration: r.Duration}
	switch r.Action {
	case menu.Host:
		return a.hostTetris(ctx, tetrisHostOptions{hostOptions: hostOptionsOf(r), tetrisRules: rules})
	case menu.Join, menu.Watch:
		return a.joinTetris(ctx, tetrisJoinOptions{joinOptions: joinOptionsOf(r)})
	case menu.Demo:
		return a.demoTetris(ctx)
	case menu.Pair:
		return a.pairTetris(ctx, tetrisPairOptions{hub: hubFlag{text: r.Hub}})
	case menu.Replay:
		return a.replayTetris(ctx, r.Path, wellTerminal)
	case menu.Settings:
		return welltui.EditSettings(ctx, a.profile, a.lang)
	default:
		return a.playTetris(ctx, tetrisPlayOptions{tetrisRules: rules, against: r.Against, fumen: r.Fumen})
	}
}

func hostOptionsOf(r menu.Request) hostOptions {
	o := hostOptions{listen: r.Local, code: r.Code, open: r.Open, internet: r.Internet, hub: hubFlag{text: r.Hub}}
	if r.Remote != "" {
		o.allow = []string{r.Remote}
	}
	return o
}

func joinOptionsOf(r menu.Request) joinOptions {
	o := joinOptions{address: r.Remote, code: r.Code, bind: r.Local, watch: r.Action == menu.Watch, quiet: true}
	if o.hub, o.room = (hubFlag{text: r.Hub}), r.Room; r.Hub == "" && r.Remote == "" {
		o.hub = hubFlag{text: r.OwnHub, implied: true}
	}
	return o
}

func (a *app) savedForMenu() ([]menu.SavedGame, error) {
	games, err := a.savedGames()
	var rows []menu.SavedGame
	for _, game := range games {
		row := menu.SavedGame{Game: menu.Xiangqi, Path: game.path, Time: game.time, Players: game.players, Result: game.result, Err: game.err}
		switch game.kind {
		case savedMatch:
			row.Action = menu.Resume
		case savedRecord:
			row.Action = menu.Review
		case savedReplay:
			row.Game, row.Action = menu.Tetris, menu.Replay
		}
		rows = append(rows, row)
	}
	return rows, err
}
