package welltui

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/tetris/prefs"
	"github.com/duel/duel/internal/tetris/welltui/canvas"
	"github.com/duel/duel/internal/tui"
)

// painter draws in one theme and one language.
type painter struct {
	canvas.Canvas
	*theme
	caps tui.Caps
	lang i18n.Lang
}

func newPainter(caps tui.Caps, lang i18n.Lang, palette prefs.Palette) *painter {
	if !caps.Chinese && (lang == i18n.Simplified || lang == i18n.Traditional) {
		lang = i18n.English
	}
	return &painter{theme: newTheme(caps, palette), caps: caps, lang: lang}
}

// text writes s from column x, and returns the column after it.
func (p *painter) text(x, y int, s string, style canvas.Style) int {
	s = p.caps.Fold(s)
	if !p.caps.Chinese && !p.caps.Graphics {
		s = onlyASCII(s)
	}
	return p.Text(x, y, s, style)
}

// onlyASCII keeps a name or a chat line from sending UTF-8 to a terminal that cannot read it.
func onlyASCII(s string) string {
	var out strings.Builder
	for _, r := range s {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Repeat("?", tui.Width(string(r))))
		}
	}
	return out.String()
}

// right writes s so that it ends just before column end.
func (p *painter) right(end, y int, s string, style canvas.Style) {
	p.text(end-tui.Width(s), y, s, style)
}

// centre writes s in the middle of w columns from x, shortened if need be.
func (p *painter) centre(x, y, w int, s string, style canvas.Style) {
	s = tui.Truncate(s, w)
	p.text(x+(w-tui.Width(s))/2, y, s, style)
}

// box draws a blank card with a rim, and a title on the rim.
func (p *painter) box(r tui.Rect, title string) {
	right, bottom := r.X+r.W-1, r.Y+r.H-1
	p.Fill(r.X, r.Y, r.W, r.H, p.rim[5], p.cardRim)
	p.Fill(r.X, r.Y, r.W, 1, p.rim[4], p.cardRim)
	p.Fill(r.X, bottom, r.W, 1, p.rim[4], p.cardRim)
	p.Fill(r.X+1, r.Y+1, r.W-2, r.H-2, ' ', p.card)
	for i, corner := range [4][2]int{{r.X, r.Y}, {right, r.Y}, {right, bottom}, {r.X, bottom}} {
		p.Set(corner[0], corner[1], p.rim[i], p.cardRim)
	}
	if title != "" {
		p.centre(r.X+1, r.Y, r.W-2, " "+title+" ", p.accent.On(p.card.Bg).With(canvas.Bold))
	}
}

// hint is a key, and what it does.
type hint struct{ key, does string }

func hintsWidth(hints []hint) int {
	w := -hintGap
	for _, h := range hints {
		w += tui.Width(h.key) + 1 + tui.Width(h.does) + hintGap
	}
	return w
}

const hintGap = 2

// hints writes as many of the hints as fit in w columns from x.
func (p *painter) hints(x, y, w int, hints []hint, key, does canvas.Style) {
	for i, h := range hints {
		if hintsWidth(hints[:i+1]) > w {
			return
		}
		x = p.text(p.text(x, y, h.key, key)+1, y, h.does, does) + hintGap
	}
}

// cardHints centres hints on a row of a card.
func (p *painter) cardHints(card tui.Rect, y int, hints []hint) {
	w := min(hintsWidth(hints), card.W-2)
	p.hints(card.X+(card.W-w)/2, y, w, hints, p.accent.On(p.card.Bg), p.cardLabel)
}

// display puts a painter's frames on the terminal. The screen library sets the
// terminal up and reads its keys, but draws nothing.
type display struct {
	*painter
	screen        *tui.Screen
	out           io.Writer
	width, height int
}

func newDisplay(screen *tui.Screen, lang i18n.Lang, palette prefs.Palette) *display {
	tty, _ := screen.Tty()
	d := &display{painter: newPainter(screen.Caps, lang, palette), screen: screen, out: tty}
	d.reset()
	return d
}

// reset makes the next frame paint everything.
func (d *display) reset() {
	d.width, d.height = d.screen.Size()
	// Otherwise the library answers a resize signal by painting its own, blank, cells.
	d.screen.LockRegion(0, 0, d.width, d.height, true)
	d.Reset(d.width, d.height, d.page)
}

func (d *display) setPalette(palette prefs.Palette) {
	d.theme = newTheme(d.caps, palette)
	d.reset()
}

func (d *display) tooSmall() bool { return d.width < canvas.Width || d.height < canvas.Height }

// show draws a frame, or says that there is no room for one.
func (d *display) show(draw func()) {
	d.Clear(d.page)
	if d.tooSmall() {
		w := min(d.width, canvas.Width)
		lines := tui.Wrap(d.lang.T("well.too_small", "width", d.width, "height", d.height), w)
		for i, line := range lines {
			d.centre(0, max(0, min(d.height, canvas.Height)-len(lines))/2+i, w, line, d.page)
		}
	} else {
		draw()
	}
	d.flush()
}

func (d *display) flush() {
	if frame := d.Flush(); len(frame) > 0 {
		// A terminal that has gone away is noticed by reading from it.
		_, _ = d.out.Write(frame)
	}
}
