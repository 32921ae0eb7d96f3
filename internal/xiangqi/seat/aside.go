package seat

import (
	"fmt"
	"runtime/debug"
)

// aside returns a function that calls work on a goroutine of its own, waits for it, and passes on a panic.
// It is for a goroutine that mostly waits, of which a hub has thousands. Each would keep the stack that judging
// a move needs, four times that for waiting. And each that allocates while the collector runs is made to
// do a share of its work, which together stalls everyone; so the function allocates nothing.
func (r *Referee) aside(work func()) (call func()) {
	done := make(chan any, 1)
	run := func() {
		defer func() {
			fault := recover()
			if fault != nil {
				fault = fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
			}
			done <- fault
		}()
		work()
	}
	return func() {
		r.start(run)
		if fault := <-done; fault != nil {
			panic(fault)
		}
	}
}
