package menu

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v3"
	"github.com/gdamore/tcell/v3/color"

	"github.com/duel/duel/internal/sys/build"
	"github.com/duel/duel/internal/term/tui"
	"github.com/duel/duel/internal/text/sanitize"
)

const (
	minWidth   = 44
	minHeight  = 24
	frameWidth = 76
	maxHeight  = 30
	headerRows = 4
	// usualNoteRows is the room for a field's help. An error takes more if it needs it.
	usualNoteRows  = 2
	narrowNoteRows = 4
)

// logo spells duel in blocks, a letter a column.
var logo = [][]string{
	{"   █", "▄▀▀█", "▀▄▄█"},
	{"    ", "█  █", "▀▄▄█"},
	{" ▄▄ ", "█▄▄█", "▀▄▄▄"},
	{"█ ", "█ ", "▀▄"},
}

var logoColors = []int32{0xe0483c, 0xf2a93b, 0x4fb768, 0x3fa7dc}

// startFrame clears the screen, and returns the area to draw in unless the window is too small.
func (m *menu) startFrame() (area tui.Rect, fits bool) {
	s := m.screen
	m.hotspots.Reset()
	m.hidden = s.TooSmall(minWidth, minHeight, m.t("terminal.too_small", "width", minWidth, "height", minHeight))
	if m.hidden {
		return area, false
	}
	s.Fill(' ', m.theme.Text)
	s.HideCursor()
	return m.frame(), true
}

func (m *menu) frame() tui.Rect { return m.screen.Bounds().Inset(1, 0).Center(frameWidth, maxHeight) }

// narrow reports whether the window is a phone's, or as slim.
func (m *menu) narrow() bool { return m.frame().W < frameWidth }

func (m *menu) draw() {
	s := m.screen
	defer s.Show()
	area, fits := m.startFrame()
	if !fits {
		return
	}
	if m.page != nil {
		m.page.Draw(s, s.Bounds().Center(frameWidth+4, maxHeight))
		return
	}
	m.drawHeader(area)
	m.drawLanguages(area.Row(2))
	m.keys().Draw(s, area.Row(area.H-1), m.theme, &m.hotspots)

	rows := m.rows()
	note := m.note(m.form.Focused(rows).Help, area.W)
	note = note[:min(len(note), area.H/3)]
	noteRows := usualNoteRows
	if m.narrow() {
		noteRows = narrowNoteRows
	}
	noteTop := area.H - 1 - max(len(note), noteRows)
	s.Lines(area.Row(noteTop), note)
	s.Rule(area.Row(noteTop-1), m.theme.Faint)
	m.form.Draw(s, tui.Rect{X: area.X, Y: area.Y + headerRows, W: area.W, H: noteTop - 1 - headerRows}, m.theme, rows)
}

func (m *menu) note(help string, width int) []tui.Line {
	switch {
	case m.outcome.err != nil:
		return tui.Lines(sanitize.Text(m.lang().Error(m.outcome.err)), m.theme.Bad, width)
	case m.section == hubSection && !m.hub.choosing && m.hub.err != nil && !m.hub.needsJoinCode():
		return tui.Lines(sanitize.Text(m.lang().Error(m.hub.err)), m.theme.Bad, width)
	case m.outcome.text != "":
		return tui.Lines(fromHome(m.outcome.text), m.theme.Good, width)
	}
	return tui.Lines(sanitize.Text(fromHome(help)), m.theme.Text, width)
}

// fromHome shortens the paths in a text as a shell would, since a note has little room.
func fromHome(text string) string {
	if home := os.Getenv("HOME"); runtime.GOOS != "windows" && len(home) > 1 {
		return strings.ReplaceAll(text, home+"/.", "~/.")
	}
	return text
}

func (m *menu) keys() tui.Shortcuts {
	leave := "terminal.back"
	if m.section == homeSection {
		leave = "menu.key.quit"
	}
	keys := tui.Shortcuts{
		{Key: "↑↓", Label: m.t("menu.key.move")},
		{Key: "←→", Label: m.t("menu.key.change")},
		{Key: "Enter", Label: m.t("menu.key.start")},
		{Key: "F1", Label: m.t("terminal.key.help"), Do: m.openHelp},
		{Key: "Esc", Label: m.t(leave), Do: m.back},
	}
	if m.narrow() {
		return keys[2:]
	}
	if row := m.form.Focused(m.rows()); row.Options == nil && row.Buttons == nil {
		return slices.Delete(keys, 1, 2)
	}
	return keys
}

func (m *menu) drawHeader(area tui.Rect) {
	s := m.screen
	x := area.X
	if !s.Caps.Graphics {
		x = s.Text(x, area.Y+1, m.theme.Accent, "d u e l") + 1
	} else {
		for i, letter := range logo {
			for row, blocks := range letter {
				s.Blocks(x, area.Y+row, m.logoStyle(i), blocks)
			}
			x += tui.Width(letter[0]) + 1
		}
	}
	beside := tui.Rect{X: x, Y: area.Y, W: area.X + area.W - x}
	tagline := tui.Wrap(m.t("menu.tagline"), beside.W)
	for i, line := range tagline {
		s.Right(beside.Row(2-len(tagline)+i), m.theme.Strong, line)
	}
}

func (m *menu) logoStyle(letter int) tcell.Style {
	if m.screen.Caps.Colors == 0 {
		return m.theme.Text
	}
	return m.theme.Text.Foreground(color.NewHexColor(logoColors[letter]))
}

// drawLanguages names each language in itself, for someone who cannot read the current one.
func (m *menu) drawLanguages(row tui.Rect) {
	if m.narrow() {
		x := m.screen.Right(row, m.theme.Text, m.lang().Name()) - len("F2 ")
		m.screen.Text(x, row.Y, m.theme.Accent, "F2")
		m.hotspots.Add(tui.Rect{X: x, Y: row.Y, W: row.X + row.W - x, H: 1}, m.nextLanguage)
		return
	}
	for _, lang := range slices.Backward(m.languages()) {
		style := m.theme.Faint
		if lang == m.lang() {
			style = m.theme.Text.Underline(true)
		}
		x := m.screen.Right(row, style, lang.Name())
		m.hotspots.Add(tui.Rect{X: x, Y: row.Y, W: tui.Width(lang.Name()), H: 1}, func() { m.setLanguage(lang) })
		row.W = x - row.X - 2
	}
	m.screen.Right(row, m.theme.Accent, "F2")
}

func (m *menu) openHelp() {
	m.openPage("terminal.key.help", func(width int) []tui.Line {
		var lines []tui.Line
		for _, topic := range []string{"host", "join", "hub", "network", "keys", "games"} {
			lines = append(lines, tui.Lines(m.t("menu.help."+topic+".heading"), m.theme.Accent, width)...)
			for point := range strings.SplitSeq(m.t("menu.help."+topic+".text"), "\n") {
				lines = append(lines, tui.Bullet(point, m.theme.Text, width)...)
			}
			lines = append(lines, nil)
		}
		return lines
	})
}

func (m *menu) openAbout() {
	m.openPage("menu.about.title", func(width int) []tui.Line {
		text := m.t("menu.about.text",
			"settings", sanitize.Path(m.Profile.SettingsPath()), "games", sanitize.Path(m.Profile.Path()))
		heading := tui.Lines("\nduel "+build.Version()+"\n", m.theme.Accent, width)
		return append(heading, tui.Lines(text, m.theme.Text, width)...)
	})
}

func (m *menu) openPage(title string, body func(width int) []tui.Line) {
	m.page = &tui.Page{Title: m.t(title), Hint: m.t("terminal.page_keys"), Style: m.theme.Text, Body: body}
}
