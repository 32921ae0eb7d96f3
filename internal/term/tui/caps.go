package tui

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/text/i18n"
)

// Caps says what the terminal can do.
type Caps struct {
	// Colors is 0 (NO_COLOR too), 8, 16, 88, 256 or 1<<24. With 0, use no colour
	// at all in a style, only bold, dim, underline and reverse.
	Colors int
	// Graphics is whether box lines, blocks and dots show, one cell wide. It is
	// false without UTF-8, and where East Asian ambiguous characters are wide.
	Graphics bool
	// Chinese is whether Chinese characters show.
	Chinese bool
	// KeyReleases is whether KeyUp events were asked for and will come.
	KeyReleases bool
}

func detect(raw tcell.Screen, opts Options, ambiguousWide bool) Caps {
	name := os.Getenv("TERM")
	charset := strings.ToLower(raw.CharacterSet())
	unicode := strings.HasPrefix(charset, "utf") && !isDEC(name)
	keyboard := raw.KeyboardProtocol()
	return Caps{
		Colors:      raw.Colors(),
		Graphics:    unicode && !ambiguousWide,
		Chinese:     unicode && name != "linux",
		KeyReleases: opts.KeyReleases && (keyboard == tcell.KittyKeyboard || keyboard == tcell.Win32Keyboard),
	}
}

// isDEC tells vt100 and its kin from vte.
func isDEC(name string) bool {
	return len(name) > 2 && name[:2] == "vt" && name[2] >= '0' && name[2] <= '9'
}

// ambiguousIsWide reports whether a box line takes two cells.
var ambiguousIsWide = sync.OnceValue(func() bool {
	if setting := strings.ToLower(os.Getenv("RUNEWIDTH_EASTASIAN")); setting != "" {
		return slices.Contains([]string{"1", "true", "yes"}, setting)
	}
	return measuresWide()
})

// Glyph returns graphic where the terminal shows it, and ascii elsewhere.
func (c Caps) Glyph(graphic, ascii string) string {
	if c.Graphics {
		return graphic
	}
	return ascii
}

// Readable is lang, or English where the terminal cannot show lang's script.
func (c Caps) Readable(lang i18n.Lang) i18n.Lang {
	if lang == "" || !c.Chinese && (lang == i18n.Simplified || lang == i18n.Traditional) {
		return i18n.English
	}
	return lang
}
