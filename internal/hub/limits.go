package hub

import (
	"net/netip"
	"time"

	"github.com/duel/duel/internal/hub/edge"
	"github.com/duel/duel/internal/limit"
	"github.com/duel/duel/internal/lobby"
)

// Limits are for each address, or each /64 of IPv6, unless they say otherwise. Zero is no limit.
type Limits struct {
	edge.Limits
	// Rooms is how many may be waiting or in play.
	Rooms int
	// Requests is how many a second, and Guesses how many wrong codes a minute.
	Requests, Guesses int
}

// DefaultLimits leave a classroom of sixty behind one address several times what it needs.
var DefaultLimits = Limits{
	Limits: edge.Limits{Sockets: 500, Messages: 10_000, Total: 50_000},
	Rooms:  300, Requests: 200, Guesses: 60,
}

const (
	// A class that opens the front page together sends this many seconds' worth of requests at once.
	requestBurstSeconds = 10
	// One player gets this share of an address's guesses, so that a pupil cannot shut out the class.
	playerShare = 4
	// Choosing a code is no mistake, so this many minutes' worth may come at once.
	choiceBurstMinutes = 5
)

func newRequestLimit(perSecond int) *limit.Buckets[netip.Prefix] {
	return newBuckets[netip.Prefix](perSecond, time.Second, requestBurstSeconds)
}

// newBuckets allows so many in each period, and lets some periods' worth be saved up.
func newBuckets[K comparable](count int, period time.Duration, saved int) *limit.Buckets[K] {
	if count == 0 {
		return nil
	}
	return limit.NewBuckets[K](period/time.Duration(count), count*saved)
}

// guesses limits the ways to find out whether a code is in use: trying it, and choosing it for a room.
type guesses struct {
	byAddress, choices *limit.Buckets[netip.Prefix]
	byPlayer           *limit.Buckets[string]
}

func newGuesses(perMinute int) guesses {
	return guesses{
		byAddress: newBuckets[netip.Prefix](perMinute, time.Minute, 1),
		choices:   newBuckets[netip.Prefix](perMinute, time.Minute, choiceBurstMinutes),
		byPlayer:  newBuckets[string]((perMinute+playerShare-1)/playerShare, time.Minute, 1),
	}
}

// mayTry refuses right codes too once the wrong ones are used up, or the answer would tell them apart.
func (g guesses) mayTry(c *call) error {
	now := time.Now()
	if !g.byAddress.HasRoom(now, c.household()) || c.player.ID != "" && !g.byPlayer.HasRoom(now, c.player.ID) {
		return lobby.ErrTooManyTries
	}
	return nil
}

func (g guesses) wrong(c *call) {
	now := time.Now()
	g.byAddress.Spend(now, c.household())
	if c.player.ID != "" {
		g.byPlayer.Spend(now, c.player.ID)
	}
}

func (g guesses) mayChoose(c *call) error {
	if !g.choices.Allow(time.Now(), c.household()) {
		return lobby.ErrTooManyTries
	}
	return nil
}
