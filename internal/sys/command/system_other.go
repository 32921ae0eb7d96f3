//go:build !windows

package command

import (
	"errors"
	"syscall"
)

// OwnsWindow reports whether a window was opened for this program, and closes with it. Only Windows does that.
func OwnsWindow() bool { return false }

// IsBrokenPipe reports whether a write failed because its reader has gone.
func IsBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// Files gives the paths that the arguments stand for. Here the shell has found them already.
func Files(args []string) []string { return args }
