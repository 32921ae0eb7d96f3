package menu

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/term/tui"
)

// await shows a job's output until the job ends or wants the terminal.
func (m *menu) await(j *job) (wantsTerminal bool) {
	s := m.screen
	w := waiting{job: j}
	for {
		m.drawWaiting(&w)
		select {
		case <-s.Wanted():
			return true
		case <-j.wrote:
		case <-j.done:
			s.UseMouse(true)
			return false
		case raw := <-s.Events():
			ev := s.Decode(raw)
			if ev.Kind == tui.Quit || ev.Is(tcell.KeyEsc) {
				j.cancel()
			}
			m.quit = m.quit || ev.Kind == tui.Quit
			handled := m.hotspots.Handle(ev)
			if !handled {
				m.waitingKeys(&w).Handle(ev)
			}
		}
	}
}

// waiting is the screen of a job.
type waiting struct {
	job               *job
	selecting, copied bool
}

// command is the line of the output that a friend should run, if there is one.
func (w *waiting) command() string {
	for _, line := range w.job.output() {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "duel ") {
			return line
		}
	}
	return ""
}

func (m *menu) waitingKeys(w *waiting) tui.Shortcuts {
	keys := tui.Shortcuts{{Key: "Esc", Label: m.t("menu.wait.stop"), Do: w.job.cancel}}
	if m.narrow() {
		keys[0].Label = m.t("terminal.cancel")
	}
	if command := w.command(); command != "" {
		keys = append(keys, tui.Shortcut{Key: "C", Label: m.t("terminal.invite.copy_command"), Do: func() {
			m.screen.SetClipboard([]byte(command))
			w.copied = true
		}})
	}
	return keys
}

// progress says what a job that has printed nothing yet is doing.
func (m *menu) progress(r intent.Request) string {
	switch {
	case r.Hub != "":
		return m.t("invite.connecting", "host", r.Hub)
	case r.Action != intent.Join && r.Action != intent.Watch:
		return ""
	case r.Remote == "" && secure.Code(r.Code).Number() != "":
		return m.t("internet.looking")
	case r.Remote == "":
		return m.t("nearby.looking")
	}
	return m.t("invite.connecting", "host", r.Remote)
}

// fitOutput keeps the first lines, which have the command to send, and the latest. Gaps go before any words do.
func fitOutput(lines []tui.Line, rows int) []tui.Line {
	const leadRows = 5
	if len(lines) > rows {
		lines = slices.DeleteFunc(lines, func(line tui.Line) bool { return len(line) == 0 || line[0].Text == "" })
	}
	if len(lines) > rows {
		lines = slices.Delete(lines, leadRows, leadRows+len(lines)-rows)
	}
	return lines
}

func (m *menu) drawWaiting(w *waiting) {
	s := m.screen
	defer s.Show()
	area, fits := m.startFrame()
	if !fits {
		return
	}
	m.waitingKeys(w).Draw(s, area.Row(area.H-1), m.theme, &m.hotspots)
	output := w.job.output()
	if len(output) == 0 {
		m.drawHeader(area)
		for i, line := range tui.Wrap(m.progress(w.job.request), area.W) {
			s.Centered(area.Row(area.H/2+i), m.theme.Strong, line)
		}
		return
	}
	if !w.selecting {
		w.selecting = true
		s.UseMouse(false) // The terminal can select text only while it keeps the mouse to itself.
	}
	var lines []tui.Line
	for _, line := range output {
		style := m.theme.Text
		if strings.HasPrefix(line, " ") {
			style = m.theme.Accent
		}
		lines = append(lines, tui.Lines(line, style, area.W)...)
	}
	if w.copied {
		lines = append(lines, tui.Lines(m.t("terminal.invite.copied"), m.theme.Good, area.W)...)
	}
	lines = fitOutput(lines, area.H-2)
	if len(lines) <= area.H-headerRows-2 {
		m.drawHeader(area)
		area.Y += headerRows
	}
	s.Lines(area, lines)
}
