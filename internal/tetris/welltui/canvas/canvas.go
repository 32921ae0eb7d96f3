// Package canvas is a fixed grid of terminal cells that turns the difference
// between two frames into few bytes.
//
// A general screen library walks the screen in reading order and restates the
// whole style at each change, which costs over 200 bytes for one sideways move
// of a piece and its ghost. A canvas writes all the cells of one style together,
// keeps the pen between frames, and states only what differs.
package canvas

import (
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// The size of a canvas, in cells.
const (
	Width  = 80
	Height = 24
)

// A glyph is a rune, the right half of a wide character (tail), or, below that,
// the place of a several-rune character in Canvas.clusters.
type glyph = rune

const tail glyph = -1

const maxClusters = 1024

type cell struct {
	glyph glyph
	style Style
}

// span is the columns from one to just before another.
type span struct{ from, to int }

type grid [Height][Width]cell

// Canvas holds the frame being drawn and the one that the terminal shows.
// The zero value is ready for Reset.
type Canvas struct {
	next, shown grid
	touched     [Height]span // all that may differ between the two
	clusters    []string
	terminal
}

// Clear starts a frame of blank cells. Without it, drawing amends the last frame.
func (c *Canvas) Clear(style Style) {
	c.next[0][0] = cell{' ', style}
	for x := 1; x < Width; x *= 2 {
		copy(c.next[0][x:], c.next[0][:x])
	}
	for y := 1; y < Height; y++ {
		c.next[y] = c.next[0]
	}
	c.touchAll()
}

func (c *Canvas) touchAll() {
	for y := range c.touched {
		c.touched[y] = span{0, Width}
	}
}

// Set puts a one-column rune at x, y. Cells outside the canvas are ignored.
func (c *Canvas) Set(x, y int, r rune, style Style) {
	if x < 0 || x >= Width || y < 0 || y >= Height {
		return
	}
	row := &c.next[y]
	// Half a wide character cannot be shown.
	if row[x].glyph == tail {
		row[x-1].glyph = ' '
	}
	if x+1 < Width && row[x+1].glyph == tail {
		row[x+1].glyph = ' '
	}
	row[x] = cell{r, style}
	c.touched[y] = span{min(c.touched[y].from, max(x-1, 0)), max(c.touched[y].to, min(x+2, Width))}
}

// Fill covers a rectangle with a one-column rune.
func (c *Canvas) Fill(x, y, w, h int, r rune, style Style) {
	for row := y; row < y+h; row++ {
		for col := x; col < x+w; col++ {
			c.Set(col, row, r, style)
		}
	}
}

// Text writes s from x, y and returns the column after it. Control characters
// and others of no width are left out.
func (c *Canvas) Text(x, y int, s string, style Style) int {
	for g := displaywidth.StringGraphemes(s); g.Next(); {
		w := g.Width()
		if w == 0 {
			continue
		}
		if x >= 0 && x+w <= Width && y >= 0 && y < Height {
			if w > 1 {
				c.Set(x+1, y, ' ', style)
			}
			c.Set(x, y, c.glyphOf(g.Value()), style)
			if w > 1 {
				c.next[y][x+1].glyph = tail
			}
		}
		x += w
	}
	return x
}

func (c *Canvas) glyphOf(cluster string) glyph {
	r, size := utf8.DecodeRuneInString(cluster)
	if size == len(cluster) {
		return r
	}
	for i, known := range c.clusters {
		if known == cluster {
			return tail - 1 - glyph(i)
		}
	}
	if len(c.clusters) == maxClusters {
		return r
	}
	c.clusters = append(c.clusters, cluster)
	return tail - glyph(len(c.clusters))
}

// Restyle changes the style of the character at x, y.
func (c *Canvas) Restyle(x, y int, style Style) {
	if x >= 0 && x < Width && y >= 0 && y < Height {
		c.next[y][x].style = style
		c.touched[y] = span{0, Width}
	}
}
