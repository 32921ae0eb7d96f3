package canvas

import (
	"strconv"
	"unicode/utf8"
)

// A frame of more cells than this is bracketed, so that a terminal which
// understands the brackets shows it all at once.
const (
	largeFrame = 120
	beginFrame = "\x1b[?2026h"
	endFrame   = "\x1b[?2026l"
)

type point struct{ x, y int }

// nowhere is the cursor's place when it is not known.
var nowhere = point{-1, -1}

// terminal is what a canvas knows of the terminal's state.
type terminal struct {
	size    point
	origin  point
	pen     Style
	cursor  point
	out     []byte
	changed []point
}

// Reset makes the next Flush paint all of a terminal of the given size, with
// the canvas in its middle and blanks of the given style around it.
func (c *Canvas) Reset(width, height int, around Style) {
	c.size = point{width, height}
	c.origin = point{max(0, width-Width) / 2, max(0, height-Height) / 2}
	c.out = Style{}.appendChange(append(c.out[:0], "\x1b[m"...), around)
	c.pen = around
	// Spaces, because not every terminal erases with the background colour.
	for y := range height {
		c.out = appendPlace(c.out, point{0, y})
		for range width {
			c.out = append(c.out, ' ')
		}
	}
	for y := range c.shown {
		for x := range c.shown[y] {
			c.shown[y][x] = cell{' ', around}
		}
	}
	c.touchAll()
}

// Flush returns the bytes that bring the terminal up to date, none if it is.
// They are valid until the canvas is next used.
func (c *Canvas) Flush() []byte {
	todo := c.findChanges()
	large := len(todo) > largeFrame
	if large {
		c.out = append([]byte(beginFrame), c.out...)
	}
	c.cursor = nowhere
	for len(todo) > 0 {
		rest := todo[:0]
		for _, p := range todo {
			if c.penSuits(c.next[p.y][p.x]) {
				c.write(p)
			} else {
				rest = append(rest, p)
			}
		}
		if todo = rest; len(todo) > 0 {
			c.takePenFor(todo)
		}
	}
	if large {
		c.out = append(c.out, endFrame...)
	}
	out := c.out
	c.out = c.out[:0]
	return out
}

func (c *Canvas) findChanges() []point {
	c.changed = c.changed[:0]
	for y := range min(Height, c.size.y) {
		from, to := c.touched[y].from, min(c.touched[y].to, c.size.x)
		c.touched[y] = span{Width, 0}
		if to-from == Width && c.next[y] == c.shown[y] {
			continue
		}
		for x := from; x < to; x++ {
			if now := c.next[y][x]; now != c.shown[y][x] {
				if c.shown[y][x] = now; now.glyph != tail {
					c.changed = append(c.changed, point{x, y})
				}
			}
		}
	}
	return c.changed
}

// inkless reports whether only the cell's background shows.
func (c cell) inkless() bool { return c.glyph == ' ' && c.style.Attr&Reverse == 0 }

func (c *Canvas) penSuits(want cell) bool {
	return want.style == c.pen || want.inkless() && want.style.Bg == c.pen.Bg && c.pen.Attr&Reverse == 0
}

// takePenFor changes to a pen for one of the cells. Inked cells go first, since
// their pen also serves the blanks on the same background, and of those, one
// that keeps the foreground.
func (c *Canvas) takePenFor(cells []point) {
	want := Style{Fg: c.pen.Fg, Bg: c.next[cells[0].y][cells[0].x].style.Bg}
	for _, p := range cells {
		if at := c.next[p.y][p.x]; !at.inkless() {
			if want = at.style; want.Fg == c.pen.Fg {
				break
			}
		}
	}
	c.out = c.pen.appendChange(c.out, want)
	c.pen = want
}

func (c *Canvas) write(p point) {
	c.moveTo(p)
	g := c.next[p.y][p.x].glyph
	if g < tail {
		c.out = append(c.out, c.clusters[tail-1-g]...)
	} else {
		c.out = utf8.AppendRune(c.out, g)
	}
	c.cursor.x++
	// Terminals disagree about the width of many characters. Placing the next
	// one afresh keeps a disagreement from shifting the rest of the row. At the
	// right edge they also differ about where the cursor stays.
	if !oneColumn(g) || c.origin.x+c.cursor.x >= c.size.x {
		c.cursor = nowhere
	}
}

// oneColumn reports whether the glyph is Latin-1, or one of the box and block
// characters.
func oneColumn(g glyph) bool { return g >= ' ' && g <= 0xff || g >= 0x2500 && g <= 0x259f }

// moveTo takes the cursor to p by the shorter of a relative and an absolute move.
func (c *Canvas) moveTo(p point) {
	if p == c.cursor {
		return
	}
	start := len(c.out)
	c.out = appendPlace(c.out, point{c.origin.x + p.x, c.origin.y + p.y})
	if c.cursor != nowhere {
		var room [16]byte
		// The terminal is in raw mode, where a line feed keeps the column.
		relative := appendSteps(room[:0], p.y-c.cursor.y, "\n", 'B', "", 'A')
		relative = appendSteps(relative, p.x-c.cursor.x, "", 'C', "\b", 'D')
		if len(relative) < len(c.out)-start {
			c.out = append(c.out[:start], relative...)
		}
	}
	c.cursor = p
}

// appendSteps moves n cells along one axis. Each way has a control sequence's
// final letter, and may have a control character that takes one step.
func appendSteps(out []byte, n int, forward string, forwardFinal byte, back string, backFinal byte) []byte {
	step, final := forward, forwardFinal
	if n < 0 {
		n, step, final = -n, back, backFinal
	}
	if n == 0 || step != "" && n < len("\x1b[4D") {
		for range n {
			out = append(out, step...)
		}
		return out
	}
	out = append(out, "\x1b["...)
	if n > 1 {
		out = strconv.AppendInt(out, int64(n), 10)
	}
	return append(out, final)
}

func appendPlace(out []byte, p point) []byte {
	out = appendParam(append(out, "\x1b["...), p.y+1)
	return append(strconv.AppendInt(out, int64(p.x+1), 10), 'H')
}
