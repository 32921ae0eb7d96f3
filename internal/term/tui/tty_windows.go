package tui

import (
	"os"

	"github.com/gdamore/tcell/v3"
	"golang.org/x/sys/windows"
)

// terminal is the console, as tcell has it.
type terminal struct{ tcell.Tty }

func openTerminal() (*terminal, error) {
	tty, err := tcell.NewDevTty()
	return &terminal{tty}, err
}

// Read takes one byte at a time. While there is room for more, tcell waits 10 ms for it, and would hold up every key.
func (t *terminal) Read(p []byte) (int, error) { return t.Tty.Read(p[:min(len(p), 1)]) }

func (*terminal) heardCtrlC() {}

// allowSelecting sets the console's Quick Edit mode, without which the mouse selects nothing. tcell turns it off,
// and puts the user's own setting back at the end.
func (*terminal) allowSelecting(allow bool) {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdin, &mode) != nil {
		return
	}
	mode &^= windows.ENABLE_QUICK_EDIT_MODE
	if allow {
		mode |= windows.ENABLE_QUICK_EDIT_MODE
	}
	_ = windows.SetConsoleMode(windows.Stdin, mode|windows.ENABLE_EXTENDED_FLAGS) // The keys work either way.
}

// measuresWide prints one box line, looks where the cursor is, and erases it. The old console's Chinese fonts
// draw it two cells wide, whatever the user's language.
func measuresWide() bool {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer console.Close()
	_, _ = console.WriteString("\r─") // If this fails, so does the question.
	var info windows.ConsoleScreenBufferInfo
	err = windows.GetConsoleScreenBufferInfo(windows.Handle(console.Fd()), &info)
	_, _ = console.WriteString("\r  \r")
	return err == nil && info.CursorPosition.X == 2
}
