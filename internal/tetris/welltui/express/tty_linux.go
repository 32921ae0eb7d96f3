package express

import (
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/gdamore/tcell/v3"
	"golang.org/x/sys/unix"
)

// quickTty reads and writes through a second descriptor, which never blocks.
// That makes it safe not to tell Go's scheduler of the system calls, and
// telling it wakes another thread just when a key is waiting for its answer.
type quickTty struct {
	tcell.Tty
	open atomic.Pointer[descriptor] // nil while stopped, or if there is no second descriptor
}

type descriptor struct {
	io.Closer
	syscall.RawConn
}

func quicken(tty tcell.Tty) tcell.Tty { return &quickTty{Tty: tty} }

func (t *quickTty) Start() error {
	if err := t.Tty.Start(); err != nil {
		return err
	}
	if file, err := os.OpenFile("/dev/tty", os.O_RDWR|unix.O_NONBLOCK, 0); err == nil {
		conn, _ := file.SyscallConn() // It fails only for a nil file.
		t.open.Store(&descriptor{file, conn})
	}
	return nil
}

// Drain ends a Read that is waiting.
func (t *quickTty) Drain() error {
	if d := t.open.Swap(nil); d != nil {
		_ = d.Close()
	}
	return t.Tty.Drain()
}

func (t *quickTty) Read(p []byte) (int, error) {
	d := t.open.Load()
	if d == nil {
		return t.Tty.Read(p)
	}
	var n int
	var errno syscall.Errno
	err := d.Read(func(fd uintptr) bool {
		n, errno = transfer(unix.SYS_READ, fd, p)
		return errno != unix.EAGAIN
	})
	switch {
	case err != nil || n > 0:
		return n, err
	case errno != 0:
		return 0, errno
	}
	return 0, io.EOF
}

// Write leaves what the terminal cannot take at once to the first descriptor, which waits.
func (t *quickTty) Write(p []byte) (int, error) {
	var n int
	if d := t.open.Load(); d != nil {
		_ = d.Control(func(fd uintptr) { n, _ = transfer(unix.SYS_WRITE, fd, p) })
	}
	if n == len(p) {
		return n, nil
	}
	rest, err := t.Tty.Write(p[n:])
	return n + rest, err
}

func transfer(call, fd uintptr, p []byte) (int, syscall.Errno) {
	n, _, errno := unix.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
