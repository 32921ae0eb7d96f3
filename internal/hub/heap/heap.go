// Package heap sets Go's memory up for a process that holds thousands of games.
package heap

import (
	"os"
	"runtime/debug"
)

const (
	// gcPercent leaves less than Go's usual room for garbage, since the heap is nearly all games that last.
	gcPercent = 80
	// hugeBytes is about the heap of 5,000 games. Only what is used counts as memory.
	hugeBytes = 384 << 20
)

// Tune is to be called once, at the start. GOGC overrules it.
func Tune() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
		UseHugePages(hugeBytes)
	}
}
