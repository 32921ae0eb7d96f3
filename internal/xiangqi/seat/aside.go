package seat

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// aside calls work on a goroutine of its own, and waits for it. A goroutine keeps the largest stack that it
// has lately needed, and judging a move needs four times as much as waiting for the next. Across a hub's
// connections, that would be a third of its memory. A panic is passed on to the caller.
func aside(work func()) {
	done := make(chan any)
	go func() {
		defer func() {
			fault := recover()
			if fault != nil {
				fault = fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
			}
			done <- fault
		}()
		growStack()
		work()
	}()
	if fault := <-done; fault != nil {
		panic(fault)
	}
}

// growStack takes at once the stack that a message needs. Growing it step by step, from deep in a call,
// costs several times as much.
//
//go:noinline
func growStack() {
	var room [10 << 10]byte
	runtime.KeepAlive(&room)
}
