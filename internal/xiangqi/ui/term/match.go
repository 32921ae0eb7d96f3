package term

import (
	"context"
	"time"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/internal/xiangqi/match"
	"github.com/duel/duel/internal/xiangqi/view"
)

// Run shows a match until its front closes, the player leaves or ctx ends. The caller then leaves the match.
func Run(ctx context.Context, front view.Front, lang i18n.Lang, files profile.Profile) error {
	look, lookErr := LoadLook(files)
	return tui.Run(tui.Options{Mouse: true}, func(s *tui.Screen) error {
		m := &matchScreen{window: newWindow(s, files, look, lang), front: front, lookErr: lookErr}
		m.chat.line.Limit = sanitize.MaxChat
		m.usualOverlay = m.phaseOverlay
		m.onOverlay = func() { m.chat.open = false }
		m.refresh()
		m.loop(ctx)
		return m.exitErr
	})
}

// matchScreen is the screen of a match.
type matchScreen struct {
	*window
	front view.Front
	// lookErr is a fault in the settings. It shows until the player makes a move.
	lookErr error

	view    view.View
	viewAt  time.Time
	changed <-chan struct{}

	// back is how many plies before the present the board shows.
	back int
	chat chat
	// exitErr is what Run returns.
	exitErr error
}

func (m *matchScreen) loop(ctx context.Context) {
	for !m.view.Closed && !m.left {
		m.draw()
		events := m.screen.Events()
		if v := &m.view; v.Seat == match.HotSeat && (v.Pending != nil || v.Phase == match.Waiting) {
			events = nil // What was typed ahead is for the other side, whose turn begins once the move is saved.
		}
		select {
		case <-ctx.Done():
			return
		case <-m.changed:
			m.refresh()
		case <-m.nextTick(m.untilClockChanges(), m.untilClaim()%time.Second):
		case raw := <-events:
			ev := m.screen.Decode(raw)
			m.catchUp()
			m.handle(ev)
		}
	}
}

// catchUp takes a waiting view, so that a key never acts on an older one.
func (m *matchScreen) catchUp() {
	select {
	case <-m.changed:
		m.refresh()
	default:
	}
}

func (m *matchScreen) refresh() {
	old := m.view
	m.view, m.changed = m.front.View(m.skin.Lang)
	m.viewAt = time.Now()
	v := &m.view

	moved := v.Game == old.Game && len(v.Moves) > len(old.Moves)
	if v.Game != old.Game || len(v.Moves) != len(old.Moves) {
		m.message = message{}
		m.followMoves(moved, len(v.Moves)-len(old.Moves))
	}
	if v.LinkLost && !old.LinkLost || v.Phase == match.Over && old.Phase != match.Over {
		m.message = message{} // It would contradict the status.
	}
	if v.Notice != nil && (old.Notice == nil || v.Notice.ID != old.Notice.ID) {
		m.flash(v.Notice.Text, false)
	}
	asked, asking := m.overlay.(*question)
	if asking && asked.text == old.LeaveQuestion && v.LeaveQuestion != "" {
		asked.text = v.LeaveQuestion // A move can change what leaving will do.
	}
	_, inviting := m.overlay.(*invite)
	returned := inviting && old.Red.Present != old.Black.Present && v.Red.Present && v.Black.Present
	outdated := v.Phase != old.Phase && (asking || old.Phase == match.Waiting)
	if outdated || returned || m.overlay == nil {
		m.closeOverlay()
	}
	arrived := v.Seat == match.Host && old.Phase == match.Waiting && v.Phase != match.Waiting
	if m.look.Bell && old.Phase != "" && (moved || arrived) {
		_ = m.screen.Beep()
	}
}

// followMoves brings a player back to the present. A spectator who is looking back stays there.
func (m *matchScreen) followMoves(moved bool, plies int) {
	if moved && m.back > 0 && m.view.Seat == match.Spectator {
		m.back += plies
	} else {
		m.back = 0
	}
}

// phaseOverlay is the overlay that the phase calls for, or nil.
func (m *matchScreen) phaseOverlay() overlay {
	switch {
	case m.view.Phase == match.Waiting && m.view.Invite != nil:
		return &invite{matchScreen: m}
	case m.view.Allows(match.First):
		return m.whoGoesFirst()
	}
	return nil
}

// untilClockChanges is zero if no clock runs.
func (m *matchScreen) untilClockChanges() time.Duration {
	if clock := m.view.Clock; clock != nil && clock.Running != "" {
		return untilClockChanges(m.timeLeft(sideOf(clock.Running)))
	}
	return 0
}

// send reports whether the match took the intent, and shows why if it did not.
func (m *matchScreen) send(action match.Action, text string) bool {
	m.message = message{}
	err := m.front.Send(view.Intent{Action: action, Text: text, Notation: m.skin.Notation})
	m.catchUp()
	m.report(err)
	return err == nil
}

func (m *matchScreen) whoGoesFirst() *question {
	opponent := tui.Truncate(m.view.Black.Name, min(20, m.screen.Bounds().W/4))
	return &question{
		window: m.window,
		text:   m.t("terminal.first.ask", "name", opponent),
		buttons: []form.Button{
			{Label: m.t("terminal.first.me"), Press: m.sender(match.First, match.Me)},
			{Label: opponent, Press: m.sender(match.First, match.Opponent)},
			{Label: m.t("terminal.first.random"), Press: m.sender(match.First, match.Random)},
		},
		keys: m.shortcuts(),
	}
}
