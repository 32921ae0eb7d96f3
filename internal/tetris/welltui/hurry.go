package welltui

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/tetris"
)

// stroke is the press or the release of a key that moves the piece.
type stroke struct {
	tui.Event
	action tetris.Action // 0 for a release
}

// hurry answers a stroke that came by the express lane, if the piece is in
// play and in sight. It runs beside the loop.
func (s *session) hurry(key stroke) (answered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.done || s.fault != "" || s.scene.Phase != battle.Playing || s.covered() {
		return false
	}
	defer s.handOverPanic()
	switch key.action {
	case 0:
		s.keyboard.release(time.Now(), key.Event)
	case tetris.HardDrop, tetris.Hold:
		s.keyboard.press(s.refresh(), key.Event, key.action)
	default:
		// A turn may have freed the way for a held key.
		if s.moveAtOnce(key) && !s.keyboard.Advance(time.Now()) {
			s.awaitRepeat()
			return true
		}
	}
	s.settle(true)
	return true
}

// moveAtOnce shows a move or a turn before the game has heard of it, by trying
// it on the well that is on the screen. It reports whether that was all there
// is to show; if the game had moved on meanwhile, the next frame corrects it.
func (s *session) moveAtOnce(key stroke) (complete bool) {
	shown := &s.scene.Sides[s.scene.Me].Well
	score := shown.Stats().Score
	s.sketching = !s.scene.trails[s.scene.Me].callOut.Clear.Perfect // Its call-out lies across the well.
	s.keyboard.press(time.Now(), key.Event, key.action)
	s.sketching = false
	view := s.game.View()
	actual := &view.Sides[view.Me].Well
	return view.Phase == battle.Playing && actual.Piece() == shown.Piece() && actual.Stats() == shown.Stats() && actual.Stats().Score == score
}

// do performs the keyboard's actions.
func (s *session) do(a tetris.Action) bool {
	if s.sketching && a != tetris.HardDrop {
		shown := &s.scene.Sides[s.scene.Me].Well
		if piece, ghost := shown.Piece(), shown.Ghost(); shown.Apply(a) {
			s.movePiece(s.scene.ownLeft(), shown, piece, ghost)
			s.flush()
		}
	}
	return s.game.Do(a)
}

// handOverPanic lets the loop panic instead, since the calls above it restore
// the terminal and tell the opponent.
func (s *session) handOverPanic() {
	if fault := recover(); fault != nil {
		s.fault = fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
		s.repeat.Reset(0)
	}
}
