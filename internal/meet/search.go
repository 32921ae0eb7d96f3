package meet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
)

const (
	// nearbyHeadStart is how long this network has to itself, so that a code from the next desk is not told to
	// a hub. It holds four questions, since Wi-Fi loses multicast, and keeps it from a dozing machine for a while.
	nearbyHeadStart = time.Second
	// nameWithin bounds the last resort, which is to look a code up as a name.
	nameWithin = time.Second
)

// codeSearch looks on this network for the game that a code is for.
type codeSearch struct {
	*lan.Search
	attempts
	code  link.Code
	start time.Time
}

// byCode looks on this network, then on the user's hub as well, and then asks.
func (f finder) byCode(ctx context.Context, code link.Code) error {
	if f.attended() {
		fmt.Fprintln(f.Stderr, f.Lang.T("nearby.looking"))
	}
	search := lan.NewSearch(func(found lan.Found) bool { return found.Tag == code.Tag() || found.WatchTag == code.Tag() })
	defer search.Close()
	s := &codeSearch{Search: search, attempts: attempts{finder: f, connected: search.Close}, code: code, start: time.Now()}

	var hubErr error
	if f.guest.Hub = f.OwnHub(f.guest.Hub); f.guest.Hub.Address != "" {
		if s.settles(ctx, ctx, nearbyHeadStart) {
			return s.err
		}
		if _, slow := search.Unreached(); slow && s.settles(ctx, ctx, lan.SearchTime) {
			return s.err
		}
		asking, answer := f.lookMeanwhile(ctx)
		if s.settles(ctx, asking, time.Hour) { // A hub that is out of reach must not hold up a game next door.
			return s.err
		}
		var entry lobby.Entry
		if entry, hubErr = answer(); hubErr == nil {
			search.Close()
			return f.enter(ctx, entry)
		}
	}
	if s.settles(ctx, ctx, lan.SearchTime) || s.err != nil || ctx.Err() != nil {
		return cmp.Or(s.err, ctx.Err())
	}
	search.Close()
	if f.nameIsKnown(ctx) {
		f.guest.Address, f.guest.Code = f.name, ""
		return f.atAddress(ctx, f.game)
	}
	f.name = ""
	return f.askWhere(ctx, whyNotFound(search, hubErr))
}

// settles tries each host with the code's tag as it is reached, for as long as searching lasts and the search is
// younger than within. It reports whether one has settled the matter.
func (s *codeSearch) settles(ctx, searching context.Context, within time.Duration) bool {
	for found := range s.Until(searching, s.start.Add(within)) {
		if s.nearby(ctx, found, found.WatchTag == s.code.Tag()) {
			return true
		}
	}
	return false
}

// lookMeanwhile asks the hub in the background. The context ends with its answer, which the function waits for.
func (f finder) lookMeanwhile(ctx context.Context) (context.Context, func() (lobby.Entry, error)) {
	asking, done := context.WithCancel(ctx)
	look := sync.OnceValues(func() (lobby.Entry, error) {
		defer done()
		return f.look(asking, &f.guest)
	})
	go func() { _, _ = look() }()
	return asking, look
}

// nameIsKnown keeps a code in capitals, as duel shows one, from the name servers.
func (f finder) nameIsKnown(ctx context.Context) bool {
	if f.name == strings.ToUpper(f.name) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, nameWithin)
	defer cancel()
	_, err := link.LookUp(ctx, f.name)
	return err == nil
}

func whyNotFound(search *lan.Search, hubErr error) error {
	view, _ := search.View()
	switch found, announced := search.Unreached(); {
	case announced:
		return i18n.Errorf("nearby.unreachable", "host", found.Addr)
	case hubErr != nil && (view.Blocked || !errors.Is(hubErr, lobby.ErrWrongCode)):
		return hubErr
	case hubErr != nil:
		return lan.ErrNotFoundNorOnHub
	case view.Blocked:
		return view.Obstacle()
	}
	return lan.ErrNotFound
}
