package link

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

const maxLimitedAddresses = 4096

// addressLimiter is a token bucket for each address.
type addressLimiter struct {
	every   time.Duration
	burst   int
	buckets map[netip.Prefix]*rate.Limiter
}

// hasRoom reports whether the address has a token, without spending it.
func (l *addressLimiter) hasRoom(now time.Time, addr netip.Addr) bool {
	bucket := l.buckets[household(addr)]
	return bucket == nil || bucket.TokensAt(now) >= 1
}

func (l *addressLimiter) spend(now time.Time, addr netip.Addr) {
	key := household(addr)
	if l.buckets[key] == nil {
		l.makeRoom(now)
		l.buckets[key] = rate.NewLimiter(rate.Every(l.every), l.burst)
	}
	l.buckets[key].AllowN(now, 1)
}

// makeRoom forgets the addresses that have recovered, or all if few have: forgetting is better
// than shutting out the friend.
func (l *addressLimiter) makeRoom(now time.Time) {
	if l.buckets == nil {
		l.buckets = map[netip.Prefix]*rate.Limiter{}
	}
	if len(l.buckets) < maxLimitedAddresses {
		return
	}
	maps.DeleteFunc(l.buckets, func(_ netip.Prefix, bucket *rate.Limiter) bool {
		return bucket.TokensAt(now) >= float64(l.burst)
	})
	if len(l.buckets) > maxLimitedAddresses/2 {
		clear(l.buckets)
	}
}

// household is the unit of limiting: an IPv6 machine can use any address of its /64.
func household(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix
}
