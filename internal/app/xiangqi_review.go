package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/library"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/internal/xiangqi/study/coach"
	xiangqiline "github.com/duel/duel/internal/xiangqi/ui/line"
	xiangqiterm "github.com/duel/duel/internal/xiangqi/ui/term"
	xiangqiweb "github.com/duel/duel/internal/xiangqi/ui/web"
	"github.com/duel/duel/xiangqi/notation"
)

// ReviewOptions say what to study, and with which engine.
type ReviewOptions struct {
	// File is empty to choose among the user's own games.
	File string
	// Library starts at the whole library instead.
	Library bool
	// Encoding is empty to tell it from each file's content.
	Encoding string
	Analyst  coach.Analyst
	// Analyse sets the coach to work at once.
	Analyse bool
	Board   BoardOptions
	// Listen is where "Play from here" waits for a friend.
	Listen string

	// afterMatch sets the coach to work too, but opens the game even if another match has turned the coach off.
	afterMatch bool
}

// ReviewFiles opens one record as it is. Several, a folder or a zip archive go into the library, which opens instead,
// as when they are dropped on the page.
func (a *App) ReviewFiles(ctx context.Context, paths []string, o ReviewOptions) error {
	switch {
	case len(paths) == 0:
		return a.Review(ctx, o)
	case len(paths) == 1 && !holdsFiles(paths[0]):
		o.File = paths[0]
		return a.Review(ctx, o)
	case o.Analyse:
		return command.Usagef("--analyze needs a single record: name one, or leave the flag out")
	}
	if err := o.Board.check(a); err != nil {
		return err
	}
	_, err := a.importGames(ctx, paths, library.ImportOptions{Encoding: o.Encoding}, func(counts library.Counts) error {
		_, err := fmt.Fprintln(a.Stderr, a.Lang.T("library.imported_for_review", "counts", a.countsText(counts)))
		return err
	})
	if err != nil {
		return err
	}
	o.Library = true
	return a.Review(ctx, o)
}

// holdsFiles reports whether path is a folder or a zip archive.
func holdsFiles(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(path), ".zip"))
}

// Review opens a game record, or the user's own Xiangqi games, for study.
func (a *App) Review(ctx context.Context, o ReviewOptions) error {
	if err := o.Board.check(a); err != nil {
		return err
	}
	o = a.inherit(o)
	switch ui := o.Board.ChosenUI(); ui {
	case TerminalUI:
		return a.withStudy(o, func(s *study.Study) error { return a.reviewInTerminal(ctx, s, o) })
	case WebUI:
		server, err := xiangqiweb.Listen(a.PageOwner())
		if err != nil {
			return err
		}
		defer server.Close()
		return a.reviewOnPage(ctx, server, o, func(url string) { a.openPage(url, o.Board.NoBrowser) })
	default:
		lines := xiangqiline.Options{In: a.Stdin, Out: a.lineOutput(ctx), JSON: ui == JSONUI, Lang: a.Lang}
		return a.withStudy(o, func(s *study.Study) error { return xiangqiline.Review(ctx, s, lines) })
	}
}

// withStudy opens a study for show, and afterwards says where any unsaved work went.
func (a *App) withStudy(o ReviewOptions, show func(*study.Study) error) (err error) {
	folder := journal.In(a.Profile)
	analyst := a.WithSavedEngine(o.Analyst)
	s := study.Begin(study.Options{
		Folder: folder, Analyst: analyst, Lang: a.Lang, Encoding: o.Encoding, Browse: o.Library,
	})
	stopWatching := a.matchLock.Watch(s.SetInMatch)
	defer stopWatching()
	if o.File != "" {
		err = s.Send(study.Intent{Action: study.Open, Text: o.File})
	}
	if err == nil && o.Analyse {
		err = s.Send(study.Intent{Action: study.Analyse})
	}
	if err == nil && o.afterMatch {
		_ = s.Send(study.Intent{Action: study.Analyse}) // The review says why the coach is silent.
	}
	if err == nil {
		err = show(s)
	}
	rescued, closeErr := s.Close()
	for _, place := range rescued {
		if place.Path != "" {
			a.say("study.rescued", "file", place.Path)
		} else {
			a.say("study.rescued_in_library", "number", place.ID)
		}
	}
	return cmp.Or(err, closeErr)
}

func (a *App) reviewInTerminal(ctx context.Context, s *study.Study, o ReviewOptions) error {
	view, _ := s.View(a.Lang, notation.ICCS)
	choose := view.File.Games != 1 && !o.Analyse && !o.afterMatch
	screen := xiangqiterm.ReviewOptions{Lang: a.Lang, Profile: a.Profile, Choose: choose}
	for {
		match, err := xiangqiterm.Review(ctx, s, screen)
		if err != nil || match == nil {
			return err
		}
		screen.Choose = false
		screen.Err = a.playFrom(ctx, *match, &launch{review: o})
		if ctx.Err() != nil {
			return nil
		}
	}
}

// reviewOnPage serves a study until the user leaves it, which also leaves the matches that were started from it.
// It calls ready with the page's address once there is something to see there.
func (a *App) reviewOnPage(
	ctx context.Context, server *xiangqiweb.Server, o ReviewOptions, ready func(url string),
) error {
	o.Board.UI = WebUI
	launcher := &launcher{app: a, options: o}
	err := a.withStudy(o, func(s *study.Study) error {
		launcher.study = s
		server.ShowStudy(s, func(match study.Match) (string, error) { return launcher.start(ctx, match) })
		stopTools := server.ShowTools(s, a.Profile, a.WithSavedEngine(o.Analyst))
		defer stopTools()
		ready(server.URL(xiangqiweb.ReviewPage))
		view, changed := s.View(a.Lang, notation.ICCS)
		for !view.Closed && ctx.Err() == nil {
			select {
			case <-changed:
			case <-ctx.Done():
			}
			view, changed = s.View(a.Lang, notation.ICCS)
		}
		return nil
	})
	// The study is closed by now, however it ended, so the pages' last view says so.
	server.Drain()
	launcher.matches.Wait()
	return err
}

// reviewFinished goes on from a match's page to the review of its last game.
func (a *App) reviewFinished(ctx context.Context, server *xiangqiweb.Server, file string) error {
	o := a.inherit(ReviewOptions{File: file, afterMatch: true})
	return a.reviewOnPage(ctx, server, o, func(url string) {
		if a.launch != nil {
			a.launch.reviewing(url)
		} else if a.Home != nil {
			a.Home.Show(url)
		}
	})
}

// inherit gives the review of a match the flags of the review that started the match, if one did.
func (a *App) inherit(o ReviewOptions) ReviewOptions {
	if a.launch != nil {
		o.Analyst = a.launch.review.Analyst
		o.Listen = a.launch.review.Listen
	}
	return o
}
