package lobby

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"time"

	"github.com/duel/duel/internal/link"
)

const (
	// deadAfter is how long a hub may be silent, and its port shut, before its match is taken for lost.
	// A match lives in the hub's memory alone. A link that is merely down refuses nothing.
	deadAfter = 3 * time.Second
	// lastWordsWithin lets the datagrams of a room that has closed arrive.
	lastWordsWithin = time.Second
	// maxHubAddresses bounds those of a name that are tried by UDP.
	maxHubAddresses = 4
)

func (k *Carrier) stayConnected(ctx context.Context, conn *Conn) {
	for !k.converse(ctx, conn) {
		k.mu.Lock()
		k.conn = nil
		k.mu.Unlock()
		var err error
		if conn, err = k.redial(ctx); err != nil {
			k.end(err)
			return
		}
		k.greet(ctx, conn)
	}
	k.end(nil)
}

// redial gives up only once the room is gone and nothing comes by UDP either, or at a ban.
func (k *Carrier) redial(ctx context.Context) (*Conn, error) {
	if !pause(ctx) {
		return nil, ctx.Err()
	}
	return k.client.redialUnless(ctx, k.entry.Room.ID, k.entry.Pass, func(err error) bool {
		k.mu.Lock()
		silence := time.Since(k.heardAt)
		k.mu.Unlock()
		select {
		case <-k.begun:
			if _, shut := errors.AsType[portShut](err); shut {
				return silence >= deadAfter
			}
		default: // A room that waits is in the database, and outlives its hub.
		}
		return errors.Is(err, ErrBanned) || IsFinal(err) && silence >= lastWordsWithin
	})
}

// lookUpUDP gives the addresses that a [Welcome] stands for.
func (c *Client) lookUpUDP(ctx context.Context, udp string) (hubs []netip.AddrPort) {
	host, digits, _ := net.SplitHostPort(udp)
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return nil
	}
	addrs, _ := link.LookUp(ctx, cmp.Or(host, c.Address.Hostname()))
	for _, addr := range addrs[:min(len(addrs), maxHubAddresses)] {
		hubs = append(hubs, netip.AddrPortFrom(addr.Unmap(), uint16(port)))
	}
	return hubs
}
