package hubclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/duel/duel/internal/net/address"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/sys/task"
)

const (
	// deadAfter is how long a hub may be silent, and its port shut, before its match is taken for lost.
	// A match in play lives in the hub's memory alone, but one that restarts in time may have stored its
	// result. A link that is merely down refuses nothing.
	deadAfter = 15 * time.Second
	// lastDatagramsWithin lets the datagrams of a room that has closed arrive.
	lastDatagramsWithin = time.Second
	// waitingTimeout is how long someone who waits for an opponent also waits for a hub that has gone.
	waitingTimeout = 2 * time.Minute
	// maxHubAddresses bounds those of a name that are tried by UDP.
	maxHubAddresses = 4
)

func (r *Relay) stayConnected(ctx context.Context, conn transport.Stream) {
	defer close(r.over)
	for {
		over, err := r.readStream(ctx, conn)
		r.disconnect(err)
		if over {
			return
		}
		pause(ctx)
		if ctx.Err() != nil {
			return
		}
		conn, err = r.redial(ctx)
		if err != nil {
			r.disconnect(err)
			return
		}
		r.sendHello(ctx, conn)
	}
}

func (r *Relay) disconnect(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conn = nil
	r.err = err
}

// redial tries for as long as there may be a match.
func (r *Relay) redial(ctx context.Context) (transport.Stream, error) {
	lostAt := time.Now()
	conn, err := r.client.redialUnless(ctx, r.entry.Room.ID, r.entry.Pass, func(err error) bool {
		r.mu.Lock()
		silence := time.Since(r.heardAt)
		r.mu.Unlock()
		_, shut := errors.AsType[connectionRefused](err)
		switch {
		case hubapi.IsFinal(err):
			return errors.Is(err, hubapi.ErrBanned) || silence >= lastDatagramsWithin
		case r.hasBegun():
			return shut && silence >= deadAfter
		default: // A room that waits is in the database, and outlives its hub.
			return time.Since(lostAt) >= waitingTimeout
		}
	})
	return conn, errorOr(ctx, err)
}

func (r *Relay) hasBegun() bool {
	select {
	case <-r.begun:
		return true
	default:
		return false
	}
}

func (r *Relay) sendHello(ctx context.Context, conn transport.Stream) {
	_ = conn.Send(ctx, r.hello) // The reader notices a lost connection.
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conn = conn
}

// readStream reads a connection until it is lost, or the hub says that the match is over, and perhaps why.
func (r *Relay) readStream(ctx context.Context, conn transport.Stream) (over bool, why error) {
	defer conn.Drop()
	var stored []byte
	for {
		message, err := conn.Receive(ctx)
		if err != nil {
			return false, nil
		}
		r.mu.Lock()
		r.heardAt = time.Now()
		r.mu.Unlock()
		switch message[0] {
		case hubapi.SayDatagram:
			task.TrySend(r.incoming, message[1:])
		case hubapi.SayWelcome:
			r.takeWelcome(ctx, message[1:])
		case hubapi.SayBegun:
			r.noteBegun()
		case hubapi.SayStored:
			if len(stored) < maxAnswerBytes {
				stored = append(stored, message[1:]...)
			}
		case hubapi.SayOver:
			r.mu.Lock()
			r.stored = stored
			r.mu.Unlock()
			var refusal transport.Refusal
			if err := json.Unmarshal(message[1:], &refusal); err == nil {
				return true, hubapi.Refuse(refusal.Reason, refusal.Game)
			}
			return true, nil
		}
	}
}

// takeWelcome keeps the route that it has if the keys are the same, as its counters must go on.
func (r *Relay) takeWelcome(ctx context.Context, text []byte) {
	var welcome hubapi.Welcome
	err := json.Unmarshal(text, &welcome)
	if err != nil || r.socket == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if bytes.Equal(welcome.Keys.ToHub, r.keys.ToHub) {
		return
	}
	r.keys = welcome.Keys
	r.route = nil
	r.workers.Go(func() { // The WebSocket does not wait for a name server.
		hubs := r.client.lookUpUDP(ctx, welcome.UDP)
		r.mu.Lock()
		defer r.mu.Unlock()
		if bytes.Equal(welcome.Keys.ToHub, r.keys.ToHub) {
			// Without one, all goes by the WebSocket.
			r.route, _ = secure.NewPlayerRoute(welcome.Keys, r.socket, hubs...)
		}
	})
}

// lookUpUDP gives the addresses that a [hubapi.Welcome] stands for. It asks until a name server answers, so that one
// failure does not keep a whole match on the WebSocket.
func (c *Client) lookUpUDP(ctx context.Context, udp string) (hubs []netip.AddrPort) {
	host, digits, _ := net.SplitHostPort(udp)
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return nil
	}
	lookUp := func() ([]netip.Addr, error) { return address.LookUp(ctx, cmp.Or(host, c.Address.Hostname())) }
	addrs, _ := backoff.Retry(ctx, lookUp)
	for _, addr := range addrs[:min(len(addrs), maxHubAddresses)] {
		hubs = append(hubs, netip.AddrPortFrom(addr.Unmap(), uint16(port)))
	}
	return hubs
}
