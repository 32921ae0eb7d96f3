package term

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// modes follows the terminal's settings, bell and title.
type modes struct {
	on         map[ansi.Mode]bool
	kittyFlags int
	bells      int
	title      string
}

var modeNames = map[ansi.DECMode]string{
	1: "application keys", 1000: "mouse", 1002: "mouse", 1003: "mouse", 1006: "mouse",
	1004: "focus reports", 2004: "bracketed paste", 2048: "resize reports", 9001: "keyboard protocol",
}

const drawingFrame = ansi.DECMode(2026)

func (m *modes) watch(emulator *vt.Emulator, kitty bool) {
	m.on = map[ansi.Mode]bool{}
	emulator.SetCallbacks(vt.Callbacks{
		Bell:        func() { m.bells++ },
		Title:       func(title string) { m.title = title },
		EnableMode:  func(mode ansi.Mode) { m.on[mode] = true },
		DisableMode: func(mode ansi.Mode) { m.on[mode] = false },
	})
	emulator.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
		if kitty {
			_, _ = fmt.Fprintf(emulator.InputPipe(), "\x1b[?%du", m.kittyFlags)
		}
		return true
	})
	emulator.RegisterCsiHandler(ansi.Command('=', 0, 'u'), func(params ansi.Params) bool {
		m.kittyFlags, _, _ = params.Param(0, 0)
		return true
	})
}

func (m *modes) changed(emulator *vt.Emulator) []string {
	var changed []string
	for mode, name := range modeNames {
		if m.on[mode] {
			changed = append(changed, name)
		}
	}
	if m.kittyFlags != 0 {
		changed = append(changed, "keyboard protocol")
	}
	if emulator.IsAltScreen() {
		changed = append(changed, "alternate screen")
	}
	if emulator.CursorHidden() {
		changed = append(changed, "hidden cursor")
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}
