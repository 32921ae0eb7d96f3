//go:build unix

package term

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// ownSession makes standard input the program's controlling terminal, whose hang-up it hears.
func ownSession() *syscall.SysProcAttr {
	keepNohupToOurselves()
	return &syscall.SysProcAttr{Setsid: true, Setctty: true}
}

// keepNohupToOurselves is for tests that are run under nohup. A child inherits that a signal is ignored, but not that
// it is caught, so this process catches SIGHUP and drops it.
var keepNohupToOurselves = sync.OnceFunc(func() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
})
