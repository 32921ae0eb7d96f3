// Package portmap asks a home router to pass a port on to this machine, by UPnP or NAT-PMP.
//
// It speaks to the default gateway alone, whatever else answers, and shows none of a router's own text.
package portmap

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"github.com/duel/duel/internal/i18n"
)

const (
	// searchTime is how long routers get to show themselves, and answerTime how long one gets for a request.
	searchTime = 3 * time.Second
	answerTime = 3 * time.Second

	// A mapping that a crash leaves behind lapses after lease. It is renewed far more often than that needs,
	// because a router that restarts forgets it.
	lease      = 20 * time.Minute
	renewEvery = time.Minute

	portsToTry = 4
)

// The reasons why a port stays closed.
var (
	ErrNoRouter   = i18n.Errorf("internet.no_router")
	ErrRefused    = i18n.Errorf("internet.refused")
	ErrCarrierNAT = i18n.Errorf("internet.carrier_nat")
	ErrDoubleNAT  = i18n.Errorf("internet.double_nat")
	ErrNoAddress  = i18n.Errorf("internet.no_address")
	ErrNotFacing  = i18n.Errorf("internet.not_facing")
)

// Request names the port to open.
type Request struct {
	// Carrier is "TCP" or "UDP".
	Carrier string
	// Local is where the host listens.
	Local netip.AddrPort
	// Port is the outside port to ask for first. Zero stands for the local one.
	Port uint16
	// Changed, if set, hears from another goroutine when the public address has moved, or has been lost.
	Changed func(public netip.AddrPort, err error)
}

// router is a gateway that has answered in one of the protocols. Each call returns within answerTime, with
// ErrRefused if the answer was no.
type router interface {
	address() (netip.Addr, error)
	// add asks for an outside port, and returns the one that was granted and for how long.
	add(port uint16) (uint16, time.Duration, error)
	remove(port uint16)
}

// A search returns a router of its protocol, or nil.
type search func(context.Context) router

// wish is the outside port to ask for. Unless it is the only one that will do, others are tried if it is taken.
type wish struct {
	port uint16
	only bool
}

// grant is a port that a router has opened.
type grant struct {
	router router
	public netip.AddrPort
	lasts  time.Duration
}

// Mapping is an open port, which is kept open until Close.
type Mapping struct {
	// Public is the address at which the port was opened.
	Public netip.AddrPort

	stop    context.CancelFunc
	keeping sync.WaitGroup
}

// Open maps the port, or says within a few seconds why it cannot. A machine that has a public address of its own
// needs no router, and gets that address.
func Open(ctx context.Context, r Request) (*Mapping, error) {
	way, err := findWay(r.Local.Addr())
	if err != nil {
		return nil, err
	}
	if checkPublic(way.local) == nil {
		return &Mapping{Public: netip.AddrPortFrom(way.local, r.Local.Port()), stop: func() {}}, nil
	}
	target := forward{way: way, carrier: r.Carrier, port: r.Local.Port()}
	return open(ctx, r, target.searchUPnP, target.searchNATPMP)
}

func open(ctx context.Context, r Request, searches ...search) (*Mapping, error) {
	if r.Port == 0 {
		r.Port = r.Local.Port()
	}
	granted, err := obtain(ctx, wish{port: r.Port}, searches)
	if err != nil {
		return nil, err
	}
	// The mapping outlives the caller's context: a game says goodbye through it after a signal.
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	m := &Mapping{Public: granted.public, stop: stop}
	m.keeping.Go(func() { keep(ctx, granted, searches, r.Changed) })
	return m, nil
}

// Close removes the mapping. It may be called more than once.
func (m *Mapping) Close() {
	m.stop()
	m.keeping.Wait()
}

// obtain searches in all protocols at once, and asks each router that it finds until one agrees.
func obtain(ctx context.Context, w wish, searches []search) (grant, error) {
	searching, stop := context.WithTimeout(ctx, searchTime)
	defer stop()
	found := make(chan router, len(searches))
	for _, search := range searches {
		go func() { found <- search(searching) }()
	}
	reason := ErrNoRouter
	for range searches {
		var r router
		select {
		case r = <-found:
		case <-ctx.Done():
			return grant{}, ctx.Err()
		}
		if r == nil {
			continue
		}
		granted, err := ask(r, w)
		switch {
		case err == nil, errors.Is(err, ErrCarrierNAT), errors.Is(err, ErrDoubleNAT):
			return granted, err
		case !errors.Is(err, ErrNoRouter):
			reason = err
		}
	}
	return grant{}, reason
}

// ask opens a port at one router.
func ask(r router, w wish) (grant, error) {
	addr, err := r.address()
	if err == nil {
		err = checkPublic(addr)
	}
	if err != nil {
		return grant{}, err
	}
	port := w.port
	for range portsToTry {
		granted, lasts, err := r.add(port)
		if err == nil {
			return grant{router: r, public: netip.AddrPortFrom(addr, granted), lasts: lasts}, nil
		}
		// Routers disagree on the error for a port that is taken, so any refusal is worth another try.
		if w.only || !errors.Is(err, ErrRefused) {
			break
		}
		// Far from the ports that other hosts in this home will ask for, and below those that systems hand out.
		port = 20000 + rand.N[uint16](12000)
	}
	return grant{}, ErrRefused // Even if by silence: it did give its address.
}

// keep renews the grant until the context ends, and then removes it.
func keep(ctx context.Context, held grant, searches []search, changed func(netip.AddrPort, error)) {
	defer func() { held.router.remove(held.public.Port()) }()
	told, renewed := held.public, time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(held.lasts/2, time.Second), renewEvery)):
		}
		// Some routers refuse to renew a port that is still open, and friends know this one.
		w := wish{port: held.public.Port(), only: time.Since(renewed) < held.lasts}
		next, err := ask(held.router, w)
		if errors.Is(err, ErrNoRouter) { // After a restart it may answer elsewhere.
			next, err = obtain(ctx, w, searches)
		}
		if err == nil {
			held, renewed = next, time.Now()
		} else if ctx.Err() != nil || w.only {
			continue
		}
		if next.public != told && changed != nil {
			changed(next.public, err)
		}
		told = next.public
	}
}
