package tetrisroom

import (
	"time"

	"github.com/duel/duel/internal/hub/room"
	"github.com/duel/duel/internal/tetris/replay"
)

// record hands the clerk what the database should know. It follows each change to the relay, before anything is sent.
func (m *match) record(now time.Time) {
	for _, d := range m.relay.Decided() {
		m.phase = room.Over
		m.unsaved++
		m.clerk.commit(room.Change{Phase: room.Over, Result: &room.Result{
			Number: d.Number + 1, Winner: string(d.Result.Winner), Reason: string(d.Result.Reason), Record: replay.Encode(now, d.Log),
		}}, m.publish)
	}
	if !m.relay.InRound() {
		return
	}
	if m.playedAt = now; m.phase != room.Playing {
		m.phase = room.Playing
		m.clerk.commit(room.Change{Phase: room.Playing}, nil)
	}
}

// publish takes the mutex, and lets everyone learn of a result that has been committed.
func (m *match) publish() {
	defer m.survive()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.unsaved--; !m.finished {
		m.tend(time.Now())
	}
}

func (m *match) closeRoom() {
	if m.phase != room.Closed {
		m.phase = room.Closed
		m.clerk.commit(room.Change{Phase: room.Closed}, nil)
	}
}
