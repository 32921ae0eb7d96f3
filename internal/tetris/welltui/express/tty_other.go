//go:build !linux

package express

import "github.com/gdamore/tcell/v3"

func quicken(tty tcell.Tty) tcell.Tty { return tty }
