package task

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestStopEndsTheContextAndWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slept []bool
		stop := Start(t.Context(), func(ctx context.Context) {
			slept = append(slept, Sleep(ctx, time.Second), Sleep(ctx, time.Hour))
			time.Sleep(time.Second) // Stopping must wait for this too.
			slept = append(slept, true)
		})
		time.Sleep(time.Minute)
		stop()
		if len(slept) != 3 || !slept[0] || slept[1] {
			t.Errorf("the sleeps gave %v", slept)
		}
	})
}

func TestAPanicIsShownOnARestoredTerminalAndGoesOn(t *testing.T) {
	var steps []string
	OnPanic(func() { steps = append(steps, "restored") })
	BeforeCrash(func(report string) {
		steps = append(steps, "shown")
		if !strings.HasPrefix(report, "panic: broken") || !strings.Contains(report, t.Name()) {
			t.Errorf("the report lacks the value or the stack:\n%s", report)
		}
	})
	defer func() {
		restoreTerminal.Store(nil)
		showReport.Store(nil)
		if value := recover(); value != "broken" || !slices.Equal(steps, []string{"restored", "shown"}) {
			t.Errorf("%v goes on after %v", value, steps)
		}
	}()
	defer Panic()
	panic("broken")
}
