package welltui

import (
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/tetris/handling"
	"github.com/duel/duel/internal/tetris/prefs"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/tetris"
)

// keyOf names the event's key, without Shift.
func keyOf(ev tui.Event) prefs.Key {
	switch {
	case ev.Key != tcell.KeyRune:
		return prefs.Key(strings.ToLower(tcell.KeyNames[ev.Key]))
	case ev.Text == " ":
		return "space"
	default:
		return prefs.Key(strings.ToLower(ev.Text))
	}
}

// shiftedKeyOf names the event's key with Shift, if that is down and makes a difference.
func shiftedKeyOf(ev tui.Event) prefs.Key {
	key := keyOf(ev)
	if ev.Mod&tcell.ModShift != 0 && utf8.RuneCountInString(string(key)) > 1 && !isModifier(ev.Key) {
		return prefs.Shifted + key
	}
	return key
}

func isModifier(key tcell.Key) bool {
	return key == tcell.KeyShift || key == tcell.KeyCtrl || key == tcell.KeyAlt
}

// keyLabel gives a key's name as it is shown.
func (p *painter) keyLabel(key prefs.Key) string {
	if rest, shifted := strings.CutPrefix(string(key), string(prefs.Shifted)); shifted {
		return "Shift+" + p.keyLabel(prefs.Key(rest))
	}
	if arrow, ok := arrows[key]; ok && p.caps.Graphics {
		return arrow
	}
	_, size := utf8.DecodeRuneInString(string(key))
	return strings.ToUpper(string(key[:size])) + string(key[size:])
}

var arrows = map[prefs.Key]string{"left": "←", "right": "→", "up": "↑", "down": "↓"}

// keyboard passes a terminal's keys to a handler, and learns from them whether
// the terminal reports releases. What it claimed at the start is only a guess:
// a Windows console claims nothing, and some terminals claim more than they do.
type keyboard struct {
	handling.Handler
	keys prefs.Keymap
	// marksRepeats is whether the terminal tells a key's repeats from its presses.
	marksRepeats bool
	sawRelease   bool
}

func newKeyboard(screen *tui.Screen, do func(tetris.Action) bool) *keyboard {
	k := &keyboard{marksRepeats: screen.KeyboardProtocol() == tcell.KittyKeyboard}
	k.Do = do
	// WezTerm has the kitty protocol only as an option, and Zellij only the part without releases.
	doubtful := k.marksRepeats && (os.Getenv("TERM_PROGRAM") == "WezTerm" || os.Getenv("ZELLIJ") != "")
	k.SetReleases(screen.Caps.KeyReleases && !doubtful)
	return k
}

func (k *keyboard) configure(settings prefs.Settings) {
	k.keys, k.Tuning = settings.Keys, settings.Tuning()
	k.ReleaseAll()
}

// control gives what a key press means.
func (k *keyboard) control(ev tui.Event) prefs.Control {
	// A player who holds pieces with Shift does not mean Shift+Left.
	if k.keys.Control("shift") == "" {
		if control := k.keys.Control(shiftedKeyOf(ev)); control != "" {
			return control
		}
	}
	return k.keys.Control(keyOf(ev))
}

// isRepeat reports whether the terminal marked a press as the repeat of a held key.
func (k *keyboard) isRepeat(ev tui.Event) bool { return k.marksRepeats && ev.Raw.Repeat() > 1 }

func (k *keyboard) press(now time.Time, ev tui.Event, a tetris.Action) {
	switch {
	case ev.Key >= tcell.KeyUp && ev.Key <= tcell.KeyLeft && ev.Raw.Physical() == ev.Key:
		k.SetReleases(true) // only Windows key records give an arrow's physical key
	case k.isRepeat(ev):
		if a != tetris.Left && a != tetris.Right && a != tetris.Down {
			return
		}
		k.SetReleases(true)
	case k.marksRepeats && k.Down(a):
		// A second press with no release between: one was lost, or there are none.
		k.Release(now, a)
		k.SetReleases(k.sawRelease)
	}
	k.Press(now, a)
}

func (k *keyboard) release(now time.Time, ev tui.Event) {
	k.sawRelease = true
	k.SetReleases(true)
	// Shift may have gone down or come up since the press.
	for _, key := range [...]prefs.Key{keyOf(ev), prefs.Shifted + keyOf(ev)} {
		if a, ok := k.keys.Control(key).Action(); ok {
			k.Release(now, a)
		}
	}
}
