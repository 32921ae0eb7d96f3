package canvas

import "strconv"

// Colour is the terminal's own colour (the zero value), an entry of its
// palette, or a true colour.
type Colour uint32

const (
	indexed Colour = 1 << 24
	direct  Colour = 1 << 25
)

// Index returns entry n of the terminal's palette.
func Index(n uint8) Colour { return indexed | Colour(n) }

// RGB returns the true colour 0xRRGGBB.
func RGB(hex uint32) Colour { return direct | Colour(hex&0xffffff) }

// Attr is a set of text attributes.
type Attr uint32

// The attributes that even a VT100 has.
const (
	Bold Attr = 1 << iota
	Reverse
)

// Style is how a cell is inked.
type Style struct {
	Fg, Bg Colour
	Attr   Attr
}

// On returns the style with another background.
func (s Style) On(bg Colour) Style {
	s.Bg = bg
	return s
}

// With returns the style with more attributes.
func (s Style) With(a Attr) Style {
	s.Attr |= a
	return s
}

// appendChange appends the one SGR sequence that turns the pen from s to next.
func (s Style) appendChange(out []byte, next Style) []byte {
	if s == next {
		return out
	}
	out = append(out, "\x1b["...)
	// Old terminals can switch attributes and colours off only all at once.
	if s.Attr&^next.Attr != 0 || s.Fg != 0 && next.Fg == 0 || s.Bg != 0 && next.Bg == 0 {
		out = append(out, "0;"...)
		s = Style{}
	}
	if next.Attr&^s.Attr&Bold != 0 {
		out = append(out, "1;"...)
	}
	if next.Attr&^s.Attr&Reverse != 0 {
		out = append(out, "7;"...)
	}
	if next.Fg != s.Fg {
		out = next.Fg.appendParams(out, '3')
	}
	if next.Bg != s.Bg {
		out = next.Bg.appendParams(out, '4')
	}
	out[len(out)-1] = 'm'
	return out
}

// appendParams appends the colour's SGR parameters; layer is '3' for the
// foreground and '4' for the background.
func (c Colour) appendParams(out []byte, layer byte) []byte {
	out = append(out, layer)
	switch {
	case c&direct != 0:
		out = append(out, "8;2;"...)
		out = appendParam(appendParam(out, int(c>>16&0xff)), int(c>>8&0xff))
	case c&0xff >= 8:
		out = append(out, "8;5;"...)
	}
	return appendParam(out, int(c&0xff))
}

func appendParam(out []byte, n int) []byte {
	return append(strconv.AppendInt(out, int64(n), 10), ';')
}
