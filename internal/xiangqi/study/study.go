// Package study is a Xiangqi record being looked through, changed and analysed. It owns the game, its
// files and the coach's work; a front end only draws a [View] and sends an [Intent].
package study

import (
	"context"
	"sync"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/xiangqi/coach"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/record"
)

// Options set up a study.
type Options struct {
	// Folder has the user's games, and takes those that are saved.
	Folder  journal.Folder
	Analyst coach.Analyst
	// Lang is the language of what is written into a record.
	Lang i18n.Lang
}

// Study is safe for any number of front ends at once.
type Study struct {
	options Options
	workers sync.WaitGroup

	mu      sync.Mutex
	version int
	changed chan struct{}
	notice  notice
	closed  bool
	// inMatch keeps the coach quiet.
	inMatch bool

	shelf *shelf
	saved []entry
	sheet
}

// sheet is what belongs to one game.
type sheet struct {
	game *record.Game
	// number is the game's place on the shelf, from 1, or 0.
	number int
	// line runs from the start through the node on show, line[at], to an end.
	line []*record.Node
	at   int

	unsaved bool
	savedTo string
	// draft is the position being set up, and analysis the coach's work under way. Each may be nil.
	draft    *xiangqi.Setup
	analysis *analysis
}

type notice struct {
	id   int
	text i18n.Translatable
	bad  bool
}

// Begin opens a study of an empty record. Close it after use.
func Begin(options Options) *Study {
	s := &Study{options: options, changed: make(chan struct{}), shelf: emptyShelf()}
	s.show(record.NewGame(xiangqi.Start()), 0)
	return s
}

// Close ends the study. Work that the user has neither saved nor given up is saved now, and the path returned.
func (s *Study) Close() (rescued string, err error) {
	err = s.change(func() (err error) {
		if s.unsaved {
			err = s.save()
			rescued = s.savedTo
		}
		s.leave()
		return err
	})
	s.workers.Wait()
	return rescued, err
}

func (s *Study) leave() {
	s.closed, s.unsaved = true, false
	s.stopAnalysis()
	s.shelf.stop()
}

// setInMatch says whether the user is in a game against a person, during which the coach says nothing.
func (s *Study) setInMatch(inMatch bool) {
	_ = s.change(func() error {
		if s.inMatch = inMatch; inMatch {
			s.stopAnalysis()
		}
		s.saved = nil // A match adds to the user's games.
		return nil
	})
}

// Send carries out an intent. A refusal is an error for lang.Error, and may be a [*Doubt].
func (s *Study) Send(intent Intent) error {
	return s.change(func() error {
		if s.closed {
			return i18n.Errorf("study.closed")
		}
		return s.carryOut(intent)
	})
}

// change runs do under the lock, and wakes the front ends.
func (s *Study) change(do func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := do()
	s.version++
	close(s.changed)
	s.changed = make(chan struct{})
	return words.Translated(err)
}

// work runs a job in the background, until it ends or the returned function is called.
func (s *Study) work(job func(context.Context)) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	s.workers.Go(func() {
		defer stop()
		job(ctx)
	})
	return stop
}

func (s *Study) carryOut(intent Intent) error {
	switch intent.Action {
	case Arrange:
		return s.arrange(intent.Text)
	case Pick, PickSaved, New, Open, Leave:
		return s.replace(intent)
	case Save:
		return s.save()
	case SaveAs:
		return s.saveAs(intent.Text, intent.Sure)
	case Export:
		return s.export(intent.Text, intent.Sure)
	case Stop:
		s.stopAnalysis()
		return nil
	}
	switch {
	case s.draft != nil:
		return s.editDraft(intent)
	case s.navigate(intent):
		return nil
	}
	return s.edit(intent)
}

func (s *Study) tell(key string, args ...any) {
	s.notice = notice{id: s.notice.id + 1, text: i18n.Msg(key, args...)}
}

func (s *Study) warn(key string, cause error) {
	s.tell(key, "cause", cause)
	s.notice.bad = true
}

// show puts a game on the board. One whose position is impossible opens as a set-up, which names the faults.
func (s *Study) show(game *record.Game, number int) {
	s.stopAnalysis()
	s.sheet = sheet{game: game, number: number}
	if !game.Playable() {
		draft, _ := xiangqi.ParseSetup(game.Tags.Get("FEN"))
		s.draft, s.game = &draft, record.NewGame(xiangqi.Start())
		s.game.Tags, s.game.Warnings, s.game.Root().Comment = game.Tags, game.Warnings, game.Root().Comment
	}
	s.follow(s.game.Root())
}

// mayDiscard is nil when the game can be put away.
func (s *Study) mayDiscard(sure bool) error {
	if s.unsaved && !sure {
		return &Doubt{Message: i18n.Msg("study.ask.unsaved"), Unsaved: true}
	}
	return nil
}
