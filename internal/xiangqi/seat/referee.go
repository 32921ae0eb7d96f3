package seat

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/duel/duel/internal/guard"
	"github.com/duel/duel/internal/xiangqi/table"
)

const (
	// intentsPerSecond slows a seat that floods. Moves that are granted don't count: the turns pace them.
	intentsPerSecond = 20
	// helloWithin is how long a connection may stay silent before its hello.
	helloWithin = 10 * time.Second
	// farewell is how long the parting words may take, at either end.
	farewell = 2 * time.Second
)

// Referee runs a match's table for the seats that connect to it, and keeps its time. It is safe for
// concurrent use.
type Referee struct {
	monitor monitor
	arbiter *arbiter
	alarm   *time.Timer
	stopped bool

	open context.Context
	shut context.CancelFunc
}

// NewReferee takes up a match from the events in its log: for a new one, just [table.Open]. A game that
// was in play stays paused until both players have connected.
func NewReferee(events []table.Event, log Log) (*Referee, error) {
	a, err := newArbiter(events, log, time.Now())
	if err != nil {
		return nil, err
	}
	return startReferee(a), nil
}

func startReferee(a *arbiter) *Referee {
	r := &Referee{arbiter: a}
	r.open, r.shut = context.WithCancel(context.Background())
	r.alarm = time.AfterFunc(time.Hour, func() {
		defer guard.Panic()
		r.update(a.advance)
	})
	r.alarm.Stop()
	return r
}

// update is the one way to change the match.
func (r *Referee) update(change func(now time.Time)) {
	r.monitor.change(func() {
		if r.stopped {
			return
		}
		change(time.Now())
		if r.arbiter.failed() {
			r.stopped = true
			r.shut()
		} else if deadline := r.arbiter.deadline(time.Now()); !deadline.IsZero() {
			r.alarm.Reset(time.Until(deadline))
		}
	})
}

// Arrival is someone who has been admitted. The zero value is a spectator.
type Arrival struct {
	Player table.Player
	Name   string
	Rating table.Rating
}

func (who Arrival) players() []Arrival {
	if who.Player == table.Nobody {
		return nil
	}
	return []Arrival{who}
}

func speaking(player table.Player, name string) []Arrival {
	return Arrival{Player: player, Name: name}.players()
}

func roleOf(player table.Player) Role {
	if player == table.Nobody {
		return Spectator
	}
	return Role(player)
}

// Serve talks to a seat until its connection breaks, and closes that.
func (r *Referee) Serve(conn Conn, who Arrival) { r.serve(wire{conn}, who.players()) }

// connect is a channel to the referee for a seat in this process.
func (r *Referee) connect(players []Arrival) channel {
	near, far := pipe()
	go r.serve(far, players)
	return near
}

func (r *Referee) serve(c channel, players []Arrival) {
	defer guard.Panic()
	patience, cancel := context.WithTimeout(r.open, helloWithin)
	hello, err := c.receive(patience)
	cancel()
	var p *peer
	if err == nil && hello.Type == typeHello {
		r.update(func(now time.Time) { p = r.arbiter.join(players, hello.Seen, now) })
	}
	if p == nil {
		c.close()
		return
	}
	defer r.update(func(now time.Time) { r.arbiter.part(p, now) })

	pace := rate.NewLimiter(intentsPerSecond, intentsPerSecond)
	next := func() (message, bool) { return r.arbiter.next(p, time.Now()) }
	converse(r.open, c, &r.monitor, next, func(m message, garbled error) bool {
		if garbled != nil || m.Type == typeIntent && m.Intent == nil {
			m = message{Type: typeIntent, Intent: &table.Intent{}} // It is refused as malformed.
		}
		var moved bool
		if m.Type == typeIntent {
			r.update(func(now time.Time) { moved = r.arbiter.submit(p, *m.Intent, now) && m.Intent.Action == table.Move })
		}
		return moved || pace.Wait(r.open) == nil
	})
}

// inspect reads the match.
func (r *Referee) inspect(read func(*arbiter)) {
	r.monitor.Lock()
	defer r.monitor.Unlock()
	read(r.arbiter)
}

// Close tells the seats that the referee is going, gives them a moment to take the last events and to
// confirm them, and hangs up. The log is not written to after that.
func (r *Referee) Close() {
	r.update(func(time.Time) { r.arbiter.closing = true })
	patience, cancel := context.WithTimeout(r.open, farewell)
	defer cancel()
	r.monitor.await(patience, func() bool { return len(r.arbiter.peers) == 0 })
	r.monitor.change(func() { r.stopped = true })
	r.alarm.Stop()
	r.shut()
}
