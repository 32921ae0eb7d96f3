package seat

import (
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/xiangqi/table"
	"github.com/duel/duel/internal/xiangqi/words"
)

// mark tells an event from another that was given the same number.
type mark struct {
	kind   table.Kind
	by     table.Player
	intent string
}

func markOf(event table.Event) mark { return mark{event.Kind, event.By, event.Intent} }

// hello asks a hub for the last event again. One that was restored from a backup numbers new events as it did
// the lost ones, so their count alone would not show that.
func (r *replica) hello() message {
	if r.onHub() {
		return message{Type: typeHello, Seen: r.table.Head() - 1}
	}
	return message{Type: typeHello, Seen: r.table.Head()}
}

// mismatch is the end of a seat whose referee has sent what the rules do not allow.
func mismatch(cause error) error {
	return i18n.Errorf("seat.fault.mismatch", "cause", words.Translated(cause))
}

// forgotten is the end of a seat whose referee no longer has all the events that it sent.
func (r *replica) forgotten() error {
	cause := i18n.Errorf("seat.fault.host_forgot")
	if r.onHub() {
		cause = i18n.Errorf("seat.fault.hub_forgot")
	}
	if r.save(); r.file == "" {
		return cause
	}
	return i18n.Errorf("seat.fault.record_kept", "cause", cause, "file", r.file)
}
