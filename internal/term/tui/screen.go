// Package tui is the base of duel's terminal screens: it takes the
// terminal and always gives it back, says what the terminal can do, turns its
// input into plain events, and draws text, boxes, a text field and a page.
//
// One goroutine owns a Screen. Its loop selects on its context, on Events and on
// whatever else it needs, and passes each terminal event through Decode. Only
// SIGQUIT ends the process here, so the owner can always say goodbye to an opponent.
//
// On Unix, two goroutines serve SIGTSTP and SIGQUIT. They belong to the process, and last as long as it does.
// One lock guards which screen is open, for those two and for a panic. Another lets a read end before the
// terminal closes.
package tui

import (
	"strings"
	"sync"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/i18n"
)

// Options says what a screen needs beyond key presses.
type Options struct {
	// Mouse asks for presses, drags and the wheel.
	Mouse bool
	// KeyReleases asks for KeyUp and Blur events. Leave it off where people
	// write: it hides the input methods for Chinese in some terminals.
	KeyReleases bool
}

// Screen is the open terminal. Draw, then call Show.
type Screen struct {
	tcell.Screen
	Caps Caps

	tty *terminal
	// expectsText is false while every key is to be reported.
	expectsText bool

	pasting bool
	pasted  strings.Builder
	pressed bool
	// frame is the size that the frame being drawn was given, or zero between frames.
	frame Rect
}

// current is the open screen, for the signal handler and for a panic.
var current struct {
	sync.Mutex
	screen *Screen
}

var (
	// turn is held by the Run that has the terminal.
	turn = make(chan struct{}, 1)
	// wanted is sent to by a Run that waits for its turn.
	wanted = make(chan struct{})
)

// awaitTurn goes on asking, since a screen that has made way may be the first to come back.
func awaitTurn() {
	for {
		select {
		case turn <- struct{}{}:
			return
		case wanted <- struct{}{}:
		}
	}
}

// Run opens the terminal, calls use, and restores the terminal when use returns
// or panics. It may be called any number of times, and calls take turns.
func Run(opts Options, use func(*Screen) error) error {
	awaitTurn()
	defer func() { <-turn }()

	task.OnPanic(restore)
	s, err := open(opts)
	if err != nil {
		return i18n.Errorf("terminal.unusable", "cause", err)
	}
	defer restore()
	return use(s)
}

func open(opts Options) (*Screen, error) {
	wide := ambiguousIsWide()
	tty, err := openTerminal()
	if err != nil {
		return nil, err
	}
	raw, err := tcell.NewTerminfoScreenFromTty(&baseKeys{Tty: tty},
		tcell.OptAdvancedKeys(opts.KeyReleases), tcell.OptSanitizeContent(true))
	if err != nil {
		return nil, err
	}
	if err := raw.Init(); err != nil {
		return nil, err
	}
	s := &Screen{Screen: raw, Caps: detect(raw, opts, wide), tty: tty}
	current.Lock()
	current.screen = s
	current.Unlock()
	watchSignals()

	s.ExpectText(!opts.KeyReleases)
	s.EnablePaste()
	if opts.Mouse {
		s.UseMouse(true)
	}
	if opts.KeyReleases {
		s.EnableFocus()
	}
	return s, nil
}

func restore() {
	current.Lock()
	defer current.Unlock()
	if current.screen != nil {
		current.screen.Fini()
		current.screen = nil
	}
}

// Events delivers the terminal's events, each to be passed to Decode.
func (s *Screen) Events() <-chan tcell.Event { return s.EventQ() }

// Wanted delivers when another Run is waiting for the terminal. A screen that
// only passes the time, while a game connects, then returns.
func (s *Screen) Wanted() <-chan struct{} { return wanted }

// UseMouse takes the mouse, or leaves it to the terminal for selecting text.
func (s *Screen) UseMouse(take bool) {
	s.pressed = false
	if take {
		s.EnableMouse(tcell.MouseDragEvents)
	} else {
		s.DisableMouse()
	}
	s.tty.allowSelecting(!take)
}

// Bounds is the whole screen. It stays the same until the next Show or event, so that a window being
// dragged cannot shrink between the check that a layout fits and its drawing.
func (s *Screen) Bounds() Rect {
	if s.frame == (Rect{}) {
		s.frame.W, s.frame.H = s.Size()
	}
	return s.frame
}

// Show puts the frame on the terminal.
func (s *Screen) Show() {
	s.Screen.Show()
	s.frame = Rect{}
}
