package cli

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/guard"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/meet"
	"github.com/duel/duel/internal/xiangqi/boardline"
	"github.com/duel/duel/internal/xiangqi/boardtui"
	"github.com/duel/duel/internal/xiangqi/coach"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/internal/xiangqi/table"
	"github.com/duel/duel/internal/xiangqi/webui"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

type reviewOptions struct {
	// file is empty to choose among the user's own games.
	file    string
	analyst coach.Analyst
	// analyse sets the coach to work at once.
	analyse bool
	board   boardOptions
	// listen is where "Play from here" waits for a friend.
	listen string
}

func newReviewCommand(a *app) *cobra.Command {
	var o reviewOptions
	cmd := &cobra.Command{
		Use:     "review [FILE]",
		Short:   "Study a game record, or one of your own games",
		Example: "  duel xiangqi review\n  duel xiangqi review masters.cbl\n  duel xiangqi review game.xqf --ui terminal --analyze",
		Args:    command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				o.file = args[0]
			}
			return a.reviewXiangqi(cmd.Context(), o)
		},
	}
	cmd.Flags().BoolVar(&o.analyse, "analyze", false, "analyse the first game at once")
	cmd.Flags().StringVar(&o.listen, "listen", "", "the `ADDR` at which \"Play from here\" waits for a friend (default: as for host)")
	addAnalystFlags(cmd, &o.analyst)
	o.board.addFlags(cmd)
	_ = cmd.Flags().MarkHidden("stay")
	return cmd
}

func (a *app) reviewXiangqi(ctx context.Context, o reviewOptions) error {
	if err := a.checkBoard(o.board); err != nil {
		return err
	}
	return a.withStudy(o, func(s *study.Study) error {
		switch ui := o.board.chosenUI(); ui {
		case boardTerminal:
			return a.reviewInTerminal(ctx, s, o)
		case boardWeb:
			server, err := a.pageServer()
			if err != nil {
				return err
			}
			defer server.Close()
			a.openPage(server.URL(webui.ReviewPage), o.board.noBrowser)
			return a.reviewOnPage(ctx, server, s, o)
		default:
			return boardline.Review(ctx, s, boardline.Options{In: a.stdin, Out: a.stdout, JSON: ui == boardJSON, Lang: a.lang})
		}
	})
}

// withStudy opens a study for show, and afterwards says where any unsaved work went.
func (a *app) withStudy(o reviewOptions, show func(*study.Study) error) (err error) {
	s := study.Begin(study.Options{Folder: journal.In(a.profile), Analyst: o.analyst, Lang: a.lang})
	defer a.hush.Cover(s)()
	if o.file != "" {
		err = s.Send(study.Intent{Action: study.Open, Text: o.file})
	}
	if err == nil && o.analyse {
		err = s.Send(study.Intent{Action: study.Analyse})
	}
	if err == nil {
		err = show(s)
	}
	rescued, closeErr := s.Close()
	if rescued != "" && closeErr == nil {
		fmt.Fprintln(a.stderr, a.lang.T("study.rescued", "file", rescued))
	}
	return cmp.Or(err, closeErr)
}

func (a *app) reviewInTerminal(ctx context.Context, s *study.Study, o reviewOptions) error {
	view, _ := s.View(a.lang, notation.ICCS)
	screen := boardtui.ReviewOptions{Lang: a.lang, Profile: a.profile, Choose: view.File.Games != 1 && !o.analyse}
	for {
		match, err := boardtui.Review(ctx, s, screen)
		if err != nil || match == nil {
			return err
		}
		screen.Choose, screen.Trouble = false, a.playFrom(ctx, *match, o)
		if ctx.Err() != nil {
			return nil
		}
	}
}

// reviewOnPage serves a study until the user leaves it, and any match started from it until that is left too.
func (a *app) reviewOnPage(ctx context.Context, server *webui.Server, s *study.Study, o reviewOptions) error {
	var playing sync.Mutex
	var matches sync.WaitGroup
	o.board.ui = boardWeb
	server.ShowStudy(s, func(match study.Match) (string, error) {
		if !playing.TryLock() {
			return "", i18n.Errorf("study.refused.playing")
		}
		opened, ended := make(chan string, 1), make(chan error, 1)
		release := sync.OnceFunc(playing.Unlock)
		launched := *a
		launched.launch = &launch{opened: opened, over: release}
		matches.Go(func() {
			defer guard.Panic()
			defer release()
			ended <- launched.playFrom(ctx, match, o)
		})
		select {
		case url := <-opened:
			return url, nil
		case err := <-ended:
			return "", cmp.Or(err, ctx.Err())
		}
	})
	for view, changed := s.View(a.lang, notation.ICCS); !view.Closed && ctx.Err() == nil; view, changed = s.View(a.lang, notation.ICCS) {
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	server.Drain()
	matches.Wait()
	return nil
}

// launch ties a match to the review page that started it.
type launch struct {
	// opened takes the address of the match's page, which the review page opens.
	opened chan<- string
	// over is called when the match goes on to a review of its own.
	over func()
}

// reviewFinished goes on from a match's page to the review of its last game.
func (a *app) reviewFinished(ctx context.Context, server *webui.Server, file string) error {
	if a.launch != nil {
		a.launch.over()
	}
	o := reviewOptions{file: file, analyse: true}
	return a.withStudy(o, func(s *study.Study) error { return a.reviewOnPage(ctx, server, s, o) })
}

// playFrom plays a match from a study's position, with the user on move.
func (a *app) playFrom(ctx context.Context, match study.Match, o reviewOptions) error {
	position, err := xiangqi.ParseFEN(match.FEN)
	if err != nil {
		return words.Translated(err)
	}
	terms := termsOptions{fen: match.FEN}
	if match.Opponent == study.Friend {
		red := table.Host
		if position.Turn() == xiangqi.Black {
			red = table.Guest
		}
		return a.hostXiangqi(ctx, xiangqiHostOptions{host: meet.Host{Listen: o.listen}, terms: terms, board: o.board, first: string(red)})
	}
	return a.playXiangqi(ctx, xiangqiPlayOptions{
		terms: terms, board: o.board, side: position.Turn().String(),
		hotSeat: match.Opponent == study.HotSeat, level: max(1, min(match.Level, study.TopLevel)),
	})
}
