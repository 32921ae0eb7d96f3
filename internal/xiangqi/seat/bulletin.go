package seat

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"github.com/duel/duel/internal/xiangqi/table"
)

// bulletinHead is what a [message] of typeEvent has before the event.
const bulletinHead = `{"type":"` + typeEvent + `","event":`

// bulletin is an event's message in JSON, encoded once for all the seats and for a hub's log.
type bulletin struct {
	n    int
	text []byte
}

// press is what encoding needs, kept so that the text is all that it allocates.
type press struct {
	event table.Event
	out   bytes.Buffer
}

var presses = sync.Pool{New: func() any { return new(press) }}

func newBulletin(event *table.Event) bulletin {
	p := presses.Get().(*press)
	defer presses.Put(p)
	p.event = *event
	p.out.Reset()
	_ = json.NewEncoder(&p.out).Encode(&p.event) // It has only text and whole numbers.
	return bulletin{event.N, slices.Concat([]byte(bulletinHead), bytes.TrimSpace(p.out.Bytes()), []byte("}"))}
}

// entry is the event alone.
func (b bulletin) entry() []byte { return b.text[len(bulletinHead) : len(b.text)-1] }
