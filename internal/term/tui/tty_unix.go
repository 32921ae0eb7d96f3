//go:build unix

package tui

import (
	"errors"
	"io"
	"os"
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v3"
	"github.com/muesli/cancelreader"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const ttyPath = "/dev/tty"

// ctrlC is a press of Ctrl-C: plain, in xterm's form, or in kitty's with any layout and any lock keys.
var ctrlC = regexp.MustCompile(`\x03|\x1b\[27;5;99~|\x1b\[(?:99[\d:]*|\d+:\d*:99);(?:5|69|133|197)(?::1)?(?:;\d*)?u`)

// terminal is the process's own. In raw mode Ctrl-C is only input, and tcell discards input as a screen opens and as
// it closes. So this notes each Ctrl-C, and one that no screen has acted on becomes the SIGINT that it would have been.
type terminal struct {
	tcell.Tty // It only follows the window's size.

	file        *os.File
	cooked      *term.State
	interrupted atomic.Bool

	reading sync.Mutex // It is held during a read, and guards the reader's place.
	reader  cancelreader.CancelReader
}

func openTerminal() (*terminal, error) {
	sizes, err := tcell.NewDevTty()
	return &terminal{Tty: sizes}, err
}

// Start opens the device afresh each time, because on macOS a subshell's exit can spoil one that was open.
func (t *terminal) Start() error {
	file, err := os.OpenFile(ttyPath, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	reader, err := cancelreader.NewReader(file)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	t.cooked, err = term.MakeRaw(int(file.Fd()))
	if err != nil {
		return errors.Join(err, reader.Close(), file.Close())
	}
	t.discardInput()
	t.reading.Lock()
	defer t.reading.Unlock()
	t.file = file
	t.reader = reader
	return nil
}

func (t *terminal) Read(p []byte) (int, error) {
	t.reading.Lock()
	defer t.reading.Unlock()
	n, err := t.reader.Read(p)
	t.notice(p[:n])
	return n, err
}

func (t *terminal) Write(p []byte) (int, error) { return t.file.Write(p) }

// Drain ends a read that is waiting.
func (t *terminal) Drain() error {
	t.reader.Cancel()
	return nil
}

func (t *terminal) Stop() error {
	t.reading.Lock()
	defer t.reading.Unlock()
	t.NotifyResize(nil)
	err := term.Restore(int(t.file.Fd()), t.cooked)
	t.discardInput()
	return errors.Join(err, t.reader.Close(), t.file.Close())
}

// Close has nothing left to do after Stop.
func (*terminal) Close() error { return nil }

// heardCtrlC says that a screen has been given the Ctrl-C that was last read.
func (t *terminal) heardCtrlC() { t.interrupted.Store(false) }

// allowSelecting has nothing to do: a terminal selects text whenever it has the mouse.
func (*terminal) allowSelecting(bool) {}

func (t *terminal) notice(input []byte) {
	if ctrlC.Match(input) {
		t.interrupted.Store(true)
	}
}

// discardInput drops the keys that were meant for an earlier screen, but for Ctrl-C.
func (t *terminal) discardInput() {
	t.notice(waitingInput())
	interrupted := t.interrupted.Swap(false)
	if interrupted {
		_ = unix.Kill(os.Getpid(), unix.SIGINT) // A process may always signal itself.
	}
}

// waitingInput reads what has been typed, and waits for nothing.
func waitingInput() []byte {
	const limit = 64 << 10
	fd, err := unix.Open(ttyPath, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	input, _ := io.ReadAll(io.LimitReader(descriptor(fd), limit))
	return input
}

// descriptor is read without an os.File, which would wait for more.
type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	n, _ := unix.Read(int(d), p)
	if n <= 0 {
		return 0, io.EOF
	}
	return n, nil
}
