package command

import (
	"fmt"
	"os"

	"github.com/duel/duel/internal/sys/task"
)

// HoldWindowAtPanic has a panic that reaches [task.Panic] printed, and hold called, if the window would close with
// the program. Go's own report would come too late for anyone to read.
func HoldWindowAtPanic(hold func()) {
	task.BeforeCrash(func(report string) {
		if OwnsWindow() {
			fmt.Fprintln(os.Stderr, report)
			hold()
		}
	})
}
