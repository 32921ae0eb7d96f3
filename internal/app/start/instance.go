package start

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/sys/task"
)

const (
	// A duel that has just taken the lock has this long to say where its page is.
	publishTime = 3 * time.Second
	retry       = 50 * time.Millisecond
	maxAddress  = 200
)

// instance makes one duel the server of a user's start page, so that a second double-click finds the open games.
// The system frees the lock when a program ends. The address holds the page's token, so its file is private.
type instance struct {
	lock        *flock.Flock
	addressFile string
}

// claim takes the lock, or else returns the address of the page that its holder serves. If it can do neither, as in a
// folder that cannot be written to, this duel serves a page that no other will find.
func claim(ctx context.Context, p profile.Profile) (only instance, other string) {
	only = instance{lock: flock.New(p.Path(".start.lock")), addressFile: p.Path(".start-address")}
	_, _ = p.Dir() // The lock fails without it.
	ctx, cancel := context.WithTimeout(ctx, publishTime)
	defer cancel()
	for {
		locked, err := only.lock.TryLock()
		if err != nil {
			return only, ""
		}
		if locked {
			_ = os.Remove(only.addressFile) // A crash may have left it.
			return only, ""
		}
		if address, err := profile.ReadAtMost(only.addressFile, maxAddress); err == nil {
			return only, string(address)
		}
		if !task.Sleep(ctx, retry) {
			return only, ""
		}
	}
}

func (i instance) publish(url string) {
	if i.lock.Locked() {
		_ = profile.WriteFile(i.addressFile, []byte(url)) // Without it, the next duel serves a page of its own.
	}
}

// release may be called more than once.
func (i instance) release() {
	if i.lock.Locked() {
		_ = os.Remove(i.addressFile)
		_ = i.lock.Close()
	}
}
