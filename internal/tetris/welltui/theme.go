package welltui

import (
	"github.com/duel/duel/internal/tetris/prefs"
	"github.com/duel/duel/internal/tetris/welltui/canvas"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/tetris"
)

// tile is one cell of a well, which takes two columns.
type tile struct {
	left, right rune
	style       canvas.Style
}

func newTile(glyphs string, style canvas.Style) tile {
	pair := []rune(glyphs)
	return tile{pair[0], pair[1], style}
}

// block is how a filled cell looks: with nothing on top of it, and covered.
type block struct{ top, covered tile }

func flatBlock(t tile) block { return block{t, t} }

const kinds = tetris.Garbage + 1

// theme is every style and tile, chosen once for a terminal and a palette.
type theme struct {
	page, label, faint       canvas.Style // text beside the wells
	card, cardLabel, cardRim canvas.Style
	selected                 canvas.Style
	accent, good, warn, bad  canvas.Style // foregrounds, to be put On a background
	wall, plate, shade       canvas.Style

	empty  tile
	blocks [kinds]block
	spent  block // a held piece that cannot be used yet, and a stack that has topped out
	ghosts [kinds]tile
	inks   [kinds]canvas.Style

	leftWall, rightWall, meterWaiting, meterReady rune
	rim                                           [6]rune // corners clockwise from the top left, then across and down
	won, toWin                                    string

	backdrop *theme // for what lies behind a card
}

// pieceColours gives, for each kind, its face, the lit edge on top, and its ghost.
type pieceColours [kinds][3]uint32

var (
	standardRGB = pieceColours{
		tetris.I: {0x2fd0e0, 0xa0f4ff, 0x124049}, tetris.O: {0xf2cb3a, 0xfff2a8, 0x484018},
		tetris.T: {0xb558e6, 0xe6b4ff, 0x3d2152}, tetris.S: {0x5ed14f, 0xbaf8a6, 0x1e441f},
		tetris.Z: {0xf04a5e, 0xffabb0, 0x501d27}, tetris.J: {0x4773f5, 0xa5beff, 0x1b2b5e},
		tetris.L: {0xf58f31, 0xffcf9a, 0x503117}, tetris.Garbage: {0x5c6273, 0x8a91a6},
	}
	standard256 = pieceColours{
		tetris.I: {44, 159, 23}, tetris.O: {220, 229, 58}, tetris.T: {135, 183, 53}, tetris.S: {77, 157, 22},
		tetris.Z: {197, 217, 52}, tetris.J: {27, 111, 17}, tetris.L: {208, 223, 94}, tetris.Garbage: {241, 244},
	}
	// After Okabe and Ito's palette. The mirror pairs, S with Z and J with L, also differ in lightness.
	colourBlindRGB = pieceColours{
		tetris.I: {0x56b4e9, 0xbfe4fa, 0x1d3b4e}, tetris.O: {0xf0e442, 0xfffbc0, 0x47441a},
		tetris.T: {0xcc79a7, 0xf2c6df, 0x472b3d}, tetris.S: {0xd8f5ea, 0xffffff, 0x3d4746},
		tetris.Z: {0xc24e00, 0xf59e62, 0x4d230a}, tetris.J: {0x0a62b8, 0x6cb0f0, 0x0e2b52},
		tetris.L: {0xe69f00, 0xffd980, 0x4c370b}, tetris.Garbage: {0x50535c, 0x7d818c},
	}
	colourBlind256 = pieceColours{
		tetris.I: {75, 153, 24}, tetris.O: {227, 230, 58}, tetris.T: {175, 218, 53}, tetris.S: {195, 231, 239},
		tetris.Z: {166, 216, 52}, tetris.J: {26, 75, 17}, tetris.L: {214, 222, 94}, tetris.Garbage: {240, 243},
	}
)

func newTheme(caps tui.Caps, palette prefs.Palette) *theme {
	var t *theme
	switch {
	case caps.Colors < 8 || palette == prefs.Mono:
		t = monoTheme()
	case caps.Colors < 256:
		t = eightColourTheme(palette)
	default:
		t = richTheme(caps, palette)
	}
	t.leftWall, t.rightWall, t.meterWaiting, t.meterReady = '|', '|', '!', '@'
	t.rim, t.won, t.toWin = [6]rune([]rune("++++-|")), "*", "-"
	if caps.Graphics {
		// The Linux console has these too.
		t.leftWall, t.rightWall, t.meterWaiting, t.meterReady = '▐', '▌', '▒', '█'
		t.rim, t.won, t.toWin = [6]rune([]rune("┌┐┘└─│")), "■", "·"
	}
	if caps.Graphics && caps.Colors >= 256 {
		t.rim, t.won, t.toWin = [6]rune([]rune("╭╮╯╰─│")), "●", "○"
	}
	t.backdrop = t.dimmed()
	return t
}

// dimmed gives the theme with every piece drawn as its ghost, and text faint.
func (t *theme) dimmed() *theme {
	dim := *t
	dim.page, dim.label = t.faint, t.faint
	for kind := tetris.I; kind < tetris.Garbage; kind++ {
		dim.blocks[kind] = flatBlock(t.ghosts[kind])
	}
	dim.blocks[tetris.Garbage] = t.spent
	return &dim
}

// richTheme paints its own dark background, so that it looks the same on a white terminal.
func richTheme(caps tui.Caps, palette prefs.Palette) *theme {
	trueColour := caps.Colors > 256
	pick := func(rgb uint32, index uint8) canvas.Colour {
		if trueColour {
			return canvas.RGB(rgb)
		}
		return canvas.Index(index)
	}
	page, card := pick(0x161821, 234), pick(0x232736, 236)
	text, label, faint := pick(0xe8eaf2, 255), pick(0xa3aac2, 248), pick(0x6f7793, 243)
	accent := pick(0x7ad7ff, 117)
	// Palette entries are shorter to write, and every move of a piece writes these two.
	well := canvas.Style{Fg: canvas.Index(237), Bg: canvas.Index(232)}
	t := &theme{
		page: canvas.Style{Fg: text, Bg: page}, label: canvas.Style{Fg: label, Bg: page}, faint: canvas.Style{Fg: faint, Bg: page},
		card: canvas.Style{Fg: text, Bg: card}, cardLabel: canvas.Style{Fg: label, Bg: card}, cardRim: canvas.Style{Fg: faint, Bg: card},
		selected: canvas.Style{Fg: page, Bg: accent},
		accent:   canvas.Style{Fg: accent}, good: canvas.Style{Fg: pick(0x7ee787, 114)},
		warn: canvas.Style{Fg: pick(0xffc44d, 221)}, bad: canvas.Style{Fg: pick(0xff5468, 203)},
		wall:  canvas.Style{Fg: pick(0x3d4460, 239), Bg: page},
		plate: canvas.Style{Fg: text, Bg: pick(0x3d4460, 239)},
		shade: canvas.Style{Fg: text, Bg: well.Bg},
		empty: newTile(caps.Glyph(" ·", " ."), well),
	}
	rgb, indexes := &standardRGB, &standard256
	if palette == prefs.ColourBlind {
		rgb, indexes = &colourBlindRGB, &colourBlind256
		t.good.Fg = accent
	}
	lit := func(face, edge canvas.Colour) block {
		style := canvas.Style{Fg: edge, Bg: face}
		return block{top: newTile(caps.Glyph("▔▔", "  "), style), covered: newTile("  ", style)}
	}
	for kind := tetris.I; kind < kinds; kind++ {
		shade := func(i int) canvas.Colour { return pick(rgb[kind][i], uint8(indexes[kind][i])) }
		t.blocks[kind] = lit(shade(0), canvas.Index(uint8(indexes[kind][1])))
		t.ghosts[kind] = newTile("  ", canvas.Style{Bg: shade(2)})
		t.inks[kind] = canvas.Style{Fg: shade(0)}
	}
	// An edge on every row of garbage lets the eye count them.
	t.blocks[tetris.Garbage].covered = t.blocks[tetris.Garbage].top
	t.spent = lit(pick(0x3a3f4f, 238), pick(0x565c70, 241))
	return t
}

// The eight colours that every colour terminal has.
const (
	black = iota
	red
	green
	yellow
	blue
	magenta
	cyan
	white
)

func eightColourTheme(palette prefs.Palette) *theme {
	ink := func(fg, bg uint8) canvas.Style { return canvas.Style{Fg: canvas.Index(fg), Bg: canvas.Index(bg)} }
	plain := ink(white, black)
	t := &theme{
		page: plain.With(canvas.Bold), label: plain, faint: plain,
		card: plain.With(canvas.Bold), cardLabel: plain, cardRim: plain,
		selected: ink(black, cyan),
		accent:   ink(cyan, black), good: ink(green, black), warn: ink(yellow, black), bad: ink(red, black),
		wall: plain, plate: ink(black, white), shade: plain,
		empty: newTile(" .", ink(blue, black)),
		spent: flatBlock(newTile("[]", plain)),
	}
	// There is no orange, so L is white.
	for kind, colour := range map[tetris.Kind]uint8{
		tetris.I: cyan, tetris.O: yellow, tetris.T: magenta, tetris.S: green, tetris.Z: red, tetris.J: blue, tetris.L: white,
	} {
		glyphs := "[]"
		if palette == prefs.ColourBlind {
			glyphs = kind.String() + " "
		}
		t.blocks[kind] = flatBlock(newTile(glyphs, ink(black, colour)))
		t.inks[kind] = ink(colour, black).With(canvas.Bold)
		t.ghosts[kind] = newTile("::", t.inks[kind])
	}
	t.blocks[tetris.Garbage] = flatBlock(newTile("##", plain))
	return t
}

// monoTheme keeps the terminal's own two colours, and tells cells apart by their characters.
func monoTheme() *theme {
	var plain canvas.Style
	bold, reverse := plain.With(canvas.Bold), plain.With(canvas.Reverse)
	t := &theme{
		page: bold, card: bold, selected: reverse, plate: reverse,
		accent: bold, good: bold, warn: bold, bad: bold,
		empty: newTile(" .", plain),
		spent: flatBlock(newTile("[]", plain)),
	}
	for kind := tetris.I; kind < tetris.Garbage; kind++ {
		t.blocks[kind] = flatBlock(newTile("[]", reverse))
		t.ghosts[kind] = newTile("::", plain)
		t.inks[kind] = bold
	}
	t.blocks[tetris.Garbage] = flatBlock(newTile("##", plain))
	return t
}
