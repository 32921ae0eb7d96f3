// Package task runs goroutines that have an owner, and gives the terminal back when one of them panics.
// It stands apart from the terminal code so that a program with no screen links none.
package task

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

var (
	restoreTerminal atomic.Pointer[func()]
	showReport      atomic.Pointer[func(string)]
)

// OnPanic says how to restore the terminal.
func OnPanic(restore func()) { restoreTerminal.Store(&restore) }

// BeforeCrash says how to show a panic's report. The program goes on until show returns.
func BeforeCrash(show func(report string)) { showReport.Store(&show) }

// Panic restores the terminal if its goroutine is panicking, and lets the panic go on.
// A [Group] defers it for each of its goroutines.
func Panic() {
	panicked := recover()
	if panicked == nil {
		return
	}
	if restore := restoreTerminal.Load(); restore != nil {
		(*restore)()
	}
	if show := showReport.Load(); show != nil {
		(*show)(fmt.Sprintf("panic: %v\n\n%s", panicked, debug.Stack()))
	}
	panic(panicked)
}

// Group is the goroutines of one owner, who waits for them. The zero value is ready to use.
type Group struct{ running sync.WaitGroup }

// Go runs f on a new goroutine.
func (g *Group) Go(f func()) {
	g.running.Go(func() {
		defer Panic()
		f()
	})
}

// Wait returns when all the group's goroutines have.
func (g *Group) Wait() { g.running.Wait() }

// Start runs f on a new goroutine. Calling stop ends f's context, and waits for f to return.
func Start(ctx context.Context, f func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var group Group
	group.Go(func() { f(ctx) })
	return func() {
		cancel()
		group.Wait()
	}
}

// Sleep reports whether the time passed before the context ended.
func Sleep(ctx context.Context, duration time.Duration) bool {
	timer := time.NewTimer(duration)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

// TrySend sends without waiting, and loses the value if the channel is full.
func TrySend[T any](channel chan<- T, value T) {
	select {
	case channel <- value:
	default:
	}
}
