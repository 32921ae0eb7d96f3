//go:build unix

package tui

import (
	"os"
	"os/signal"
	"sync"

	"github.com/gdamore/tcell/v3"
	"golang.org/x/sys/unix"
)

// watchStopSignal makes SIGTSTP act as Ctrl-Z does. Go cannot hand a caught
// signal back to the kernel, so the watcher also serves when no screen is open.
var watchStopSignal = sync.OnceFunc(func() {
	stops := make(chan os.Signal, 1)
	signal.Notify(stops, unix.SIGTSTP)
	go func() {
		for range stops {
			if !postCtrlZ() {
				stopJob()
			}
		}
	}()
})

func postCtrlZ() (open bool) {
	current.Lock()
	defer current.Unlock()
	if current.screen == nil {
		return false
	}
	select {
	case current.screen.EventQ() <- tcell.NewEventKey(tcell.KeyCtrlZ, "", tcell.ModCtrl):
	default:
	}
	return true
}

// suspend gives the terminal to the shell until the job is continued.
func (s *Screen) suspend() error {
	if err := s.Suspend(); err != nil {
		return err
	}
	stopJob()
	if err := s.Resume(); err != nil {
		return err
	}
	s.Sync()
	return nil
}

// stopJob stops the process group and returns once it runs again. With no shell
// above it (ssh -t host duel) nobody could continue it, so it does nothing.
func stopJob() {
	session, sessionErr := unix.Getsid(0)
	group, groupErr := unix.Getpgid(0)
	if sessionErr != nil || groupErr != nil || session == group {
		return
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if unix.Kill(0, unix.SIGSTOP) == nil {
		<-continued
	}
}
