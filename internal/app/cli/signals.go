package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/duel/duel/internal/sys/command"
)

// exitTimeout is how long a command has to end after a signal. A Tetris goodbye lingers five seconds at most.
const exitTimeout = 7 * time.Second

// watchSignals returns a context that ends when the user wants out, so that a game can tell the
// opponent and restore the terminal.
func watchSignals() (ctx context.Context, stop func()) {
	// A closed output pipe then fails the write, and does not kill the process in silence.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Listening for it would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stopListening := signal.NotifyContext(context.Background(), signals...)
	// Some things heed no context, such as a write to a standard error that nobody reads.
	cancelExit := context.AfterFunc(ctx, func() {
		time.Sleep(exitTimeout)
		os.Exit(command.ExitFailed)
	})
	return ctx, func() {
		cancelExit()
		stopListening()
	}
}

// isClosedOutput reports whether the error only says that a reader, such as head, has had enough.
func isClosedOutput(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && failed.Path == os.Stdout.Name() && command.IsBrokenPipe(failed)
}
