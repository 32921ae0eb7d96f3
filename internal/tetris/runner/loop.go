package runner

import (
	"context"
	"slices"
	"time"

	"github.com/duel/duel/internal/guard"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/tetris"
)

func (g *Game) loop() {
	defer guard.Panic()
	defer g.leaveOnPanic()
	buffer := make([]byte, 0, link.MaxPayload)
	var begun, over <-chan struct{}
	if g.hub != nil {
		begun, over = g.hub.Begun(), g.hub.Over()
	}
	for going := true; going; {
		var incoming <-chan []byte
		if g.peer != nil { // Only this goroutine sets it.
			incoming = g.peer.Incoming()
		}
		var datagram []byte
		select {
		case <-g.timer.C:
		case datagram = <-incoming:
		case arrival := <-g.arrivals:
			g.admit(arrival)
		case <-begun:
			begun = nil
			g.locked(g.begin)
		case <-over:
			begun, over = nil, nil
			g.locked(g.loseHub)
		}
		var packet []byte
		if packet, going = g.turn(datagram, buffer); len(packet) > 0 {
			_ = g.peer.Send(packet) // Outside the mutex, so that a key does not wait for the system call.
		}
		g.saveReplays()
	}
	g.finish()
}

// turn takes in a datagram, if there is one, and does all that is due. It gives the packet to send,
// if any, and whether the game goes on.
func (g *Game) turn(datagram, buffer []byte) (packet []byte, going bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.catchUp()
	if datagram != nil {
		g.end.Receive(datagram)
		g.catchUp()
	}
	if g.watcher != nil && g.options.Unattended && g.watcher.View().Phase == battle.MatchOver {
		g.watcher.Quit()
	}
	g.recorder.note(g.end)
	wake := g.feedSpectators(buffer)
	packet = g.end.Packet(buffer)
	g.announce()
	g.wakeAt = time.Time{}
	g.wakeBy(min(wake, g.end.Wake()))
	return packet, !g.end.Closed() || len(g.spectators) > 0
}

// locked holds the mutex for a call, and lets go of it even if that panics.
func (g *Game) locked(call func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	call()
}

// leaveOnPanic tells the opponent before a panic ends the program, or they would wait a minute for nothing.
func (g *Game) leaveOnPanic() {
	if fault := recover(); fault != nil {
		g.locked(g.leaveAtOnce)
		panic(fault)
	}
}

// leaveAtOnce quits without the loop, and repeats that for a moment as it hears no answer.
func (g *Game) leaveAtOnce() {
	const repeats = 15
	if g.seats == nil || g.peer == nil || g.closed {
		return
	}
	b := g.seats.Battle // Without the programs, one of which may be what has failed.
	b.Quit(b.Local()[0])
	for range repeats {
		if packet := b.Packet(nil); len(packet) > 0 {
			_ = g.peer.Send(packet)
		}
		time.Sleep(frame)
		b.Advance(time.Since(g.epoch))
	}
}

// wakeBy makes the loop run at a time of the game, or sooner.
func (g *Game) wakeBy(wake time.Duration) {
	switch at := g.epoch.Add(wake); {
	case wake == battle.Never:
	case g.options.FullSpeed:
		g.now = max(g.now, wake)
		g.timer.Reset(0)
	case g.wakeAt.IsZero() || at.Before(g.wakeAt):
		g.wakeAt = at
		g.timer.Reset(time.Until(at))
	}
}

func (g *Game) announce() {
	v := g.view()
	if now := glanceAt(&v); now != g.seen {
		g.seen = now
		signal(g.changed)
	}
}

func signal(changed chan<- struct{}) {
	select {
	case changed <- struct{}{}:
	default:
	}
}

func (g *Game) finish() {
	g.locked(func() {
		g.closed = true
		g.stopThinking()
		g.timer.Stop()
		g.announce()
	})
	if g.hub != nil {
		g.hub.Close()
	} else if g.peer != nil {
		g.peer.Close()
	}
	g.helpers.Wait()
	close(g.done)
}

// seat makes a battle the current one, with a pilot for each program.
func (g *Game) seat(b *battle.Battle) {
	g.stopThinking()
	ctx, cancel := context.WithCancel(context.Background())
	s := &seats{Battle: b, unattended: g.options.Unattended}
	g.seats, g.end, g.stopThinking = s, s, cancel
	for _, seat := range b.Local() {
		if g.options.Programs[seat] != nil {
			s.pilots[seat] = g.newPilot(ctx, seat)
		}
	}
}

func (g *Game) newPilot(ctx context.Context, seat battle.Seat) *pilot {
	p, program := &pilot{seat: seat}, g.options.Programs[seat]
	take := func(plan Plan, err error) {
		switch {
		case ctx.Err() != nil:
		case err != nil:
			g.err = err
			g.seats.Quit(seat)
		default:
			p.answer(plan)
		}
	}
	p.ask = func(well tetris.Well) {
		if g.options.FullSpeed {
			take(program.Think(ctx, well))
			return
		}
		g.helpers.Go(func() {
			defer guard.Panic()
			defer g.leaveOnPanic()
			g.thinking[seat].Lock()
			plan, err := program.Think(ctx, well)
			g.thinking[seat].Unlock()
			g.intend(func(battle.Seat) { take(plan, err) })
		})
	}
	return p
}

// spectator is someone who watches at the host.
type spectator struct {
	channel *link.Channel
	feed    *battle.Feed
	gone    chan struct{}
}

func (g *Game) admit(arrival *link.Channel) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.catchUp()
	switch {
	case arrival.Role == link.Spectator:
		s := &spectator{channel: arrival, feed: battle.NewFeed(g.seats.Battle), gone: make(chan struct{})}
		g.spectators = append(g.spectators, s)
		g.helpers.Go(func() { g.listenTo(s) })
	case g.peer == nil && !g.seats.Closed():
		g.peer = arrival
		g.options.Setup.Names[battle.Guest] = arrival.PeerName
		g.seats.Begin(g.options.Setup)
		close(g.seated)
	default:
		arrival.Close()
	}
}

func (g *Game) listenTo(s *spectator) {
	defer guard.Panic()
	defer g.leaveOnPanic()
	defer s.channel.Close()
	for {
		select {
		case datagram := <-s.channel.Incoming():
			g.locked(func() {
				g.catchUp()
				s.feed.Receive(datagram)
			})
		case <-s.gone:
			return
		}
	}
}

// feedSpectators sends what is due, and tells when more will be.
func (g *Game) feedSpectators(buffer []byte) time.Duration {
	wake := battle.Never
	g.spectators = slices.DeleteFunc(g.spectators, func(s *spectator) bool {
		if packet := s.feed.Packet(buffer); len(packet) > 0 {
			_ = s.channel.Send(packet)
		}
		wake = min(wake, s.feed.Wake())
		if s.feed.Closed() {
			close(s.gone)
		}
		return s.feed.Closed()
	})
	return wake
}
