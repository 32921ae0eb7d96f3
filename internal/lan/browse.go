package lan

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/duel/duel/internal/guard"
	"github.com/duel/duel/internal/link"
)

const (
	// Questions come quickly at first, since Wi-Fi loses much multicast, and then slow to askEvery.
	askAgainAfter = 150 * time.Millisecond
	askEvery      = 2 * time.Second
	probeWithin   = 2 * time.Second
)

// Browser keeps a list of the games and hubs nearby. It is safe for concurrent use.
type Browser struct {
	cancel context.CancelFunc
	parts  sync.WaitGroup

	mu      sync.Mutex
	roster  roster
	blocked bool
	changed chan struct{} // closed and replaced at each change
}

// Browse starts looking, until Close. When discovery is off, it finds nothing and is blocked.
func Browse() *Browser {
	ctx, cancel := context.WithCancel(context.Background())
	b := &Browser{cancel: cancel, roster: roster{}, blocked: !Enabled(), changed: make(chan struct{})}
	if Enabled() {
		b.parts.Go(func() {
			defer guard.Panic()
			for ctx.Err() == nil {
				b.ask(ctx)
			}
		})
	}
	return b
}

// Close stops looking. It may be called more than once.
func (b *Browser) Close() {
	b.cancel()
	b.parts.Wait()
}

// View is what a browser knows at one moment.
type View struct {
	// Reached has each address that has answered a probe, in the order of names, with IPv4 first.
	Reached []Found
	// Unreached has those that are announced, but have not.
	Unreached []Found
	// Blocked says that no question could leave this machine. A network that drops them looks merely empty.
	Blocked bool
}

// List has each game and hub that was reached once.
func (v View) List() []Found {
	return slices.CompactFunc(slices.Clone(v.Reached), func(a, b Found) bool { return a.ID == b.ID && a.Notice == b.Notice })
}

// View also returns a channel that closes when the view is out of date.
func (b *Browser) View() (View, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return View{Reached: b.roster.list(true), Unreached: b.roster.list(false), Blocked: b.blocked}, b.changed
}

func (b *Browser) update(change func() (changed bool)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if change() {
		close(b.changed)
		b.changed = make(chan struct{})
	}
}

// ask runs until the context ends or the machine's networks change. It asks from the mDNS port, whose multicast
// answers a firewall here lets in, and from ports of its own, whose direct answers Wi-Fi does not lose.
func (b *Browser) ask(ctx context.Context) {
	on := currentSegments()
	sockets := listenToGroups(on)
	for _, s := range on {
		if !s.speaks() {
			continue
		}
		if own, err := listen(netip.AddrPortFrom(s.zoned(s.own.Addr()), 0), segments{s}); err == nil {
			sockets = append(sockets, own)
		}
	}
	defer readAll(sockets, func(_ *socket, from netip.AddrPort, packet []byte) { b.hear(ctx, on, from.Addr(), packet) })()

	for pause := askAgainAfter; ; pause = min(pause*3/2, askEvery) {
		// IPv4 has the first round to itself, because its addresses are the ones that people know.
		first := pause == askAgainAfter
		sent := askOnce(sockets, first)
		b.update(func() bool {
			was := b.blocked
			b.blocked = !sent && (was || !first)
			return b.roster.expire(time.Now()) || b.blocked != was
		})
		if !link.Sleep(ctx, pause) || !slices.Equal(on, currentSegments()) {
			return
		}
	}
}

func askOnce(sockets []*socket, onlyIPv4 bool) (sent bool) {
	for _, socket := range sockets {
		for _, s := range socket.segments {
			if (s.is4() || !onlyIPv4) && socket.multicast(s, question()) == nil {
				sent = true
			}
		}
	}
	return sent
}

// hear takes a record only from a neighbour and about a neighbour, so that nobody can aim probes elsewhere.
func (b *Browser) hear(ctx context.Context, on segments, from netip.Addr, packet []byte) {
	s, isNeighbour := on.of(from)
	if !isNeighbour {
		return
	}
	found, leaving, ok := readAnswer(packet)
	found.Addr = netip.AddrPortFrom(s.zoned(found.Addr.Addr()), found.Addr.Port())
	if home, isNear := on.of(found.Addr.Addr()); !ok || !isNear || home.index != s.index {
		return
	}
	b.update(func() bool {
		if leaving {
			return b.roster.remove(found)
		}
		changed, needsProbe := b.roster.hear(time.Now(), from, found)
		if needsProbe {
			b.parts.Go(func() {
				defer guard.Panic()
				if probe(ctx, found) {
					b.update(func() bool { return b.roster.reach(found) })
				}
			})
		}
		return changed
	})
}

// probe reports whether what was announced is there. It tells it nothing, and takes no seat.
func probe(ctx context.Context, f Found) bool {
	ctx, cancel := context.WithTimeout(ctx, probeWithin)
	defer cancel()
	if f.Kind != Hub {
		return link.Probe(ctx, f.Target(), string(f.Kind), f.Kind.service() == udpService) == nil
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", f.Addr.String())
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
