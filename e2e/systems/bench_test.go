package systems

import (
	"slices"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit/term"
)

// BenchmarkKeyToScreen times a key from the terminal, through Wine's console and the menu, to the next frame.
func BenchmarkKeyToScreen(b *testing.B) {
	console := startWine(b).typeAtPrompt(b, b.TempDir())
	screen := console.Wait("F1 Help")
	var delays []time.Duration
	for b.Loop() {
		time.Sleep(30 * time.Millisecond) // Each key finds the program at rest.
		pressed := time.Now()
		console.Type([]string{term.Down, term.Up}[len(delays)%2])
		screen = console.Until("a new frame", func(now string) bool { return now != screen })
		delays = append(delays, time.Since(pressed))
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(delays[len(delays)*95/100].Seconds()*1000, "ms-p95")
}
