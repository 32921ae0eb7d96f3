package start

import (
	"context"
	"errors"
	"slices"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/i18n"
)

// maxOpen bounds the use cases that are open at once. Beyond it, the user is asked to close one.
const maxOpen = 8

// runner carries out a request until it is over or ctx ends.
type runner func(ctx context.Context, request intent.Request, home app.Home) error

// desk has the use cases that are open. Each lasts until it is left or closed, whatever becomes of its tab.
type desk struct {
	// open ends when the user quits.
	open    context.Context
	quit    context.CancelFunc
	run     runner
	running task.Group
	// signposts has the start page's address.
	signposts signposts

	state      task.Monitor
	activities []*activity
	lastID     int
	// failure is what ended a use case that already had its page. It stays until the next one begins.
	failure error
}

// activity is a use case that is open. The desk's lock guards url, ended and err.
type activity struct {
	id      int
	request intent.Request
	// ctx ends when the activity is left. Its use case may take seconds more to end.
	ctx   context.Context
	leave context.CancelFunc
	// url is empty until there is a page.
	url   string
	ended bool
	err   error
}

// begin returns the address of a request's page. If ctx ends first, as when the tab is closed, the request is given up.
func (d *desk) begin(ctx context.Context, request intent.Request) (url string, err error) {
	var a *activity
	d.state.Change(func() { a, err = d.findOrAdd(request) })
	if err != nil {
		return "", err
	}
	settled := d.state.Await(ctx, func() bool {
		url, err = a.url, a.err
		return a.ended || url != ""
	})
	if !settled {
		a.leave()
	}
	return url, err
}

// findOrAdd is called under the lock.
func (d *desk) findOrAdd(request intent.Request) (*activity, error) {
	d.failure = nil
	if i := slices.IndexFunc(d.activities, func(a *activity) bool { return a.answers(request) }); i >= 0 {
		return d.activities[i], nil
	}
	if d.open.Err() != nil {
		return nil, i18n.Errorf("start.stopped")
	}
	if len(d.activities) == maxOpen {
		return nil, i18n.Errorf("start.too_many", "count", maxOpen)
	}
	ctx, leave := context.WithCancel(d.open)
	d.lastID++
	a := &activity{id: d.lastID, request: request, ctx: ctx, leave: leave}
	d.activities = append(d.activities, a)
	home := app.Home{
		URL:    d.signposts.home,
		Show:   func(url string) bool { return d.show(a, url) },
		Closed: d.signposts.put,
	}
	d.running.Go(func() {
		defer leave()
		d.end(a, d.run(ctx, request, home))
	})
	return a, nil
}

// answers reports whether a request is for what is already on this activity's page: the library, or a saved game.
func (a *activity) answers(request intent.Request) bool {
	isOnlyOne := request.Action == intent.Library || request.Path != ""
	isShown := a.url != "" && a.ctx.Err() == nil
	return isOnlyOne && isShown && request.Action == a.request.Action && request.Path == a.request.Path
}

// show notes an activity's page, and reports whether it is the first, which a tab is waiting for.
func (d *desk) show(a *activity, url string) (first bool) {
	d.state.Change(func() {
		first = a.url == ""
		a.url = url
	})
	return first
}

func (d *desk) end(a *activity, err error) {
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	d.state.Change(func() {
		d.activities = slices.DeleteFunc(d.activities, func(other *activity) bool { return other == a })
		a.ended = true
		a.err = err
		if a.url != "" && err != nil {
			d.failure = err
		}
	})
}

// list returns copies of the activities that have a page.
func (d *desk) list() (shown []activity, failure error) {
	d.state.Lock()
	defer d.state.Unlock()
	for _, a := range d.activities {
		if a.url != "" {
			shown = append(shown, *a)
		}
	}
	return shown, d.failure
}

// close leaves everything, and waits for that.
func (d *desk) close() {
	d.state.Change(d.quit) // Under the lock, so that nothing is added after it.
	d.running.Wait()
	d.signposts.close()
}
