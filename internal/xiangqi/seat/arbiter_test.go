package seat

import (
	"testing"
	"time"

	"github.com/duel/duel/internal/xiangqi/table"
)

type forgetfulLog struct{}

func (forgetfulLog) Append(table.Event) error { return nil }

func TestTimeInWhichTheRefereeWasSuspendedIsChargedToNobody(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	terms := table.Terms{Red: table.Guest, TimeControl: table.TimeControl{BaseMS: 60_000}}
	a, err := newArbiter([]table.Event{table.Open(terms)}, forgetfulLog{}, now)
	if err != nil {
		t.Fatal(err)
	}
	ann, bo := a.join(speaking(table.Host, "Ann"), 0, now), a.join(speaking(table.Guest, "Bo"), 0, now)
	move := func(p *peer, text string) {
		t.Helper()
		if !a.submit(p, table.Intent{ID: text, Action: table.Move, On: a.table.Subject(table.Move), Text: text}, now) {
			t.Fatalf("%s was refused: %+v", text, p.refusals)
		}
	}
	move(bo, "h2e2")
	move(ann, "h9g7")

	now = a.deadline(now).Add(time.Second) // A busy machine is no reason to stop the clock.
	a.advance(now)
	now = now.Add(time.Hour)
	a.advance(now)
	if left := a.table.Clocks(now).Red.LeftMS; left != 54_000 || !a.table.Running() {
		t.Fatalf("after an hour's sleep the guest has %d ms, want 54000, and the outcome is %+v", left, a.table.Outcome())
	}
	move(bo, "h0g2")
}
