package seat

import (
	"github.com/duel/duel/internal/xiangqi/table"
	"github.com/duel/duel/xiangqi"
)

// history is the referee's copy of the log, for the seats that are behind. A hub holds thousands, so
// moves and clock readings, which are nearly all of a log, are kept without what can be worked out again.
type history struct {
	entries []entry
	// latest is the last event, which is all that a connected seat needs.
	latest table.Event
}

type entry struct {
	// whole is nil for a move that leaves the game going, and for a clock reading.
	whole                 *table.Event
	intent                string
	clocks                table.Clocks
	move                  xiangqi.Move
	isMove, byHost, timed bool
}

func (h *history) len() int { return len(h.entries) }

// add takes an event that the table has accepted.
func (h *history) add(event table.Event) {
	short := entry{intent: event.Intent, isMove: event.Kind == table.Moved, byHost: event.By == table.Host, timed: event.Clocks != nil}
	if short.timed {
		short.clocks = *event.Clocks
	}
	if short.isMove {
		short.move, _ = xiangqi.ParseMove(event.Move)
	}
	bare := event
	bare.Clocks = nil
	if bare != short.bare(event.N, event.FEN) {
		whole := event
		short = entry{whole: &whole}
	}
	if h.len() == cap(h.entries) { // Doubling would leave a third of it unused, on average.
		h.entries = append(make([]entry, 0, h.len()+h.len()/8+16), h.entries...)
	}
	h.entries, h.latest = append(h.entries, short), event
}

// bare is the event without its clocks.
func (e *entry) bare(n int, fen string) table.Event {
	if !e.isMove {
		return table.Event{N: n, Kind: table.Timed}
	}
	event := table.Event{N: n, Kind: table.Moved, By: table.Guest, Intent: e.intent, Move: e.move.String(), FEN: fen}
	if e.byHost {
		event.By = table.Host
	}
	return event
}

// event is the one with that number.
func (h *history) event(n int) table.Event {
	e := h.entries[n-1]
	switch {
	case n == h.latest.N:
		return h.latest
	case e.whole != nil:
		return *e.whole
	}
	var fen string
	if e.isMove {
		fen = h.positionAfter(n).FEN()
	}
	event := e.bare(n, fen)
	if e.timed {
		event.Clocks = &e.clocks
	}
	return event
}

// positionAfter replays the moves since the last position that was kept, which a game's start always is.
func (h *history) positionAfter(n int) xiangqi.Position {
	from := n - 1
	for !h.entries[from].hasPosition() {
		from--
	}
	position, _ := xiangqi.ParseFEN(h.entries[from].whole.FEN)
	for _, e := range h.entries[from+1 : n] {
		if e.isMove {
			position, _ = position.Play(e.move)
		}
	}
	return position
}

func (e *entry) hasPosition() bool {
	return e.whole != nil && (e.whole.Kind == table.Started || e.whole.Kind == table.Moved || e.whole.Kind == table.TookBack)
}

func (h *history) all() []table.Event {
	events := make([]table.Event, h.len())
	for i := range events {
		events[i] = h.event(i + 1)
	}
	return events
}
