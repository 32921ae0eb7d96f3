// Package start is the start page, which a double-click on duel opens: the menu, for someone who never uses a
// terminal. A form becomes an [intent.Request], and the tab goes on to the page that its use case serves.
//
// [Run] owns a goroutine for each use case that is open, and waits for them. The one that opens a browser cannot be
// interrupted. A desk's lock guards its list of what is open, a server's the name and the time of the last visit, and
// that of the signposts their list.
package start

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/sys/task"
)

const (
	// idleLimit is how long a program without a window outlives its last tab. A hidden tab calls once a minute.
	idleLimit = 30 * time.Minute
	// launchTime is long enough for a browser's launcher to have its address.
	launchTime = 3 * time.Second
)

// Options are the flags of "duel start".
type Options struct {
	NoBrowser bool
	// Listen is where a hosted game waits.
	Listen string
}

// Run serves the start page until the user quits or ctx ends. If another duel is serving it, Run opens that one's.
func Run(ctx context.Context, a *app.App, o Options) error {
	only, other := claim(ctx, a.Profile)
	defer only.release()
	if other != "" {
		fmt.Fprintln(a.Stderr, a.Lang.T("start.running"))
		select {
		case <-show(a, other, o):
		case <-time.After(launchTime):
		}
		return nil
	}

	// Nobody is at the terminal, so no use case may ask anything there.
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	defer nothing.Close()
	run := func(ctx context.Context, request intent.Request, home app.Home) error {
		user := *a
		user.Stdin = nothing
		user.Home = &home
		return request.Run(ctx, user)
	}
	s, err := listen(ctx, a, o, run)
	if err != nil {
		return err
	}
	defer s.close()
	only.publish(s.url())
	show(a, s.url(), o)
	if app.IsTerminal(a.Stderr) {
		fmt.Fprintln(a.Stderr, a.Lang.T("menu.wait.browser"))
		<-s.desk.open.Done()
	} else {
		s.awaitIdle(idleLimit)
	}
	only.release() // Leaving the games takes seconds, in which a double-click must not be sent here.
	return nil
}

// show prints the page's address, and opens it unless the user has asked not to. The channel closes when that is done.
func show(a *app.App, url string, o Options) <-chan struct{} {
	fmt.Fprintln(a.Stderr, a.Lang.T("start.address", "url", url))
	done := make(chan struct{})
	go func() {
		defer task.Panic()
		defer close(done)
		if o.NoBrowser {
			return
		}
		if err := app.OpenBrowser(url); err != nil {
			fmt.Fprintln(a.Stderr, a.Lang.T("start.no_browser"))
		}
	}()
	return done
}
