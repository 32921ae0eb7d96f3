package battle

import (
	"testing"
	"time"

	"github.com/duel/duel/tetris"
)

func TestAnImpossibleStreamEndsTheMatchWithNoWinner(t *testing.T) {
	// sneak puts a record in the guest's stream behind its own referee's back.
	sneak := func(p *pair, r record) {
		r.seat, r.tick = Guest, r.tick+p.guest.Tick()
		p.guest.peer.send(r)
	}
	for name, c := range map[string]struct {
		cheat func(*pair)
		want  FaultKind
	}{
		"a well changed by hand":  {func(p *pair) { p.guest.Well(Guest).Apply(tetris.Left) }, FalseChecksum},
		"a false final checksum":  {func(p *pair) { sneak(p, record{kind: finishRecord, data: "abcd"}) }, FalseChecksum},
		"a move in the future":    {func(p *pair) { sneak(p, record{kind: recordKind(tetris.Left), tick: 200}) }, FastClock},
		"garbage never sent":      {func(p *pair) { p.guest.Well(Guest).Receive(2); sneak(p, record{kind: garbageRecord, rows: 2}) }, FalseGarbage},
		"a second setup":          {func(p *pair) { sneak(p, record{kind: setupRecord, data: "{}"}) }, Malformed},
		"ready within a round":    {func(p *pair) { sneak(p, record{kind: readyRecord}) }, Malformed},
		"a move for the opponent": {func(p *pair) { p.guest.peer.write([]byte{byte(tetris.HardDrop)}) }, Malformed},
		"a reserved kind":         {func(p *pair) { p.guest.peer.write([]byte{0x8f}) }, Malformed},
		"a blocked move": {func(p *pair) {
			sneak(p, record{kind: recordKind(tetris.Hold)})
			sneak(p, record{kind: recordKind(tetris.Hold)})
		}, Malformed},
		"33 actions in a tick": {func(p *pair) {
			for range 33 {
				sneak(p, record{kind: recordKind(tetris.Flip)})
			}
		}, TooManyActions},
		"a clock that runs fast": {func(p *pair) {
			for p.host.Phase() == Playing && p.now < time.Minute {
				p.guest.match.progress(Guest, p.guest.Tick()+1)
				p.run(tickTime)
			}
		}, FastClock},
		"an attack never written in": {func(p *pair) {
			p.guest.match.setup.Mode = Classic
			attackNow(p.host, Host)
			p.run(3 * time.Second)
		}, IgnoredAttack},
		"an attack made smaller": {func(p *pair) {
			p.guest.match.setup.Mode = Classic
			attackNow(p.host, Host)
			p.run(time.Second)
			sneak(p, record{kind: garbageRecord, rows: 1})
		}, FalseGarbage},
	} {
		t.Run(name, func(t *testing.T) {
			p := playing(armed(versus()))
			c.cheat(p)
			p.run(time.Second)
			p.expect(t, MatchOver, Result{Winner: NoWinner, Reason: Faulted, Fault: Fault{Guest, c.want}})
			if _, err := NewPlayback(p.host.Match().Log()); err != nil || !p.host.Closed() {
				t.Errorf("closed: %v; the replay: %v", p.host.Closed(), err)
			}
		})
	}
}

func TestAFaultAfterTheVerdictTakesAwayOnlyTheCheatsWin(t *testing.T) {
	for loser, want := range map[Seat]Winner{Host: NoWinner, Guest: HostWins} {
		p := playing(versus())
		topOut([]*Battle{p.host, p.guest}[loser], loser)
		p.run(time.Second)
		p.guest.peer.write([]byte{0x8f})
		if p.run(time.Second); p.host.View().Result.Winner != want {
			t.Errorf("after the %s lost: %+v", loser, p.host.View().Result)
		}
	}
}

func TestALoserCannotUndoTheVerdictByAnAccusation(t *testing.T) {
	p := playing(versus())
	topOut(p.guest, Guest)
	p.run(time.Second)
	p.guest.abort(Faulted, Fault{Host, FalseChecksum})
	if p.run(time.Second); p.host.View().Result.Winner != HostWins {
		t.Errorf("got %+v", p.host.View().Result)
	}
}

func TestAnOpponentWhoSendsPacketsButNoTicksInterruptsTheMatch(t *testing.T) {
	p := playing(versus())
	p.guest.clock.delay(time.Hour)
	p.run(SilenceLimit + 4*time.Second)
	p.expect(t, MatchOver, Result{Winner: NoWinner, Reason: Interrupted})
}

func TestAGuestRefusesASetupOutOfBounds(t *testing.T) {
	for _, text := range []string{
		`{"mode":"marathon","rounds":1}`, `{"mode":"versus"}`, `{"mode":"score","rounds":1}`, `{"mode":"chess","rounds":1}`, `[`,
	} {
		host, guest := channel{rate: playerRate}, NewGuest()
		host.write(new(codec).append(nil, record{kind: setupRecord, data: text}))
		if guest.Receive(host.packet(nil, 0)); guest.View().Result.Fault != (Fault{Host, Malformed}) {
			t.Errorf("%s: %+v", text, guest.View().Result)
		}
	}
}

func TestRecordsAndFieldsOfALaterVersionAreSkipped(t *testing.T) {
	p := playing(versus())
	p.guest.peer.send(record{seat: Guest, kind: 99, data: "news"})
	p.guest.Do(Guest, tetris.Left)
	p.host.Receive(p.guest.peer.packet(nil, p.now, p.guest.Tick(), int(p.guest.Well(Guest).Checksum()&shortChecksum), 5, 6))
	p.run(time.Second)
	if p.expect(t, Playing, Result{}); p.host.Well(Guest).Piece().X != 3 {
		t.Errorf("the host sees %v", p.host.Well(Guest).Piece())
	}
}
