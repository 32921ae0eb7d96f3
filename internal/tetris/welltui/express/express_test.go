package express

import (
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/testkit"
)

// pipeTty is a terminal whose every read is one write of the test's.
type pipeTty struct{ *io.PipeReader }

func (pipeTty) Start() error                { return nil }
func (pipeTty) Stop() error                 { return nil }
func (pipeTty) Drain() error                { return nil }
func (pipeTty) NotifyResize(chan<- bool)    {}
func (pipeTty) Write(p []byte) (int, error) { return len(p), nil }
func (pipeTty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 80, Height: 24}, nil
}

// rig is a lane before the real library, and a log of the keys that came out either way.
type rig struct {
	lane     *Lane[string]
	keyboard *io.PipeWriter

	mu      sync.Mutex
	keys    []string
	express int
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Setenv("LC_ALL", "C.UTF-8")
	reader, writer := io.Pipe()
	r := &rig{keyboard: writer}
	r.lane = New(func(name string) bool { r.log(name, 1); return true })
	r.lane.Tty = pipeTty{reader}
	screen, err := tcell.NewTerminfoScreenFromTty(r.lane, tcell.OptNegotiation(false), tcell.OptAdvancedKeys(true), tcell.OptEscapeTimeout(time.Minute))
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	go func() {
		for event := range screen.EventQ() {
			if key, isKey := event.(*tcell.EventKey); !r.lane.Swallow(event) && isKey {
				r.log(key.Name(), 0)
				r.lane.Teach(key.Name())
			}
		}
	}()
	return r
}

func (r *rig) log(name string, express int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keys, r.express = append(r.keys, name), r.express+express
}

// send writes input, and returns once the library has given all of it back if settle is set.
func (r *rig) send(input string, settle bool) {
	_, _ = io.WriteString(r.keyboard, input)
	for deadline := time.Now().Add(testkit.Patience); settle && time.Now().Before(deadline); runtime.Gosched() {
		r.lane.mu.Lock()
		settle = !r.lane.clear && len(r.lane.unclosed) == 0
		r.lane.mu.Unlock()
	}
}

func (r *rig) wait(t *testing.T, want []string) (express int) {
	t.Helper()
	testkit.Eventually(func() bool { r.mu.Lock(); defer r.mu.Unlock(); return len(r.keys) >= len(want) })
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.keys, want) {
		t.Fatalf("got the keys\n%v, want\n%v", r.keys, want)
	}
	return r.express
}

func TestKeysKeepTheirOrderAndMeaningHoweverTheyAreCut(t *testing.T) {
	keys := [][2]string{
		{"\x1b[D", "Left"}, {"\x1bOC", "Right"}, {"\x1b[1;2D", "Shift+Left"}, {"\x1b[120;1:1u", "Rune[x]"},
		{"D", "Rune[D]"}, {"C", "Rune[C]"}, {"好", "Rune[好]"}, {"\x1b[37;75;0;1;0;1_", "Left"}, {"\x1b[[A", "F1"},
	}
	r, random := newRig(t), rand.New(rand.NewPCG(3, 4))
	var want []string
	var unsent string
	for range 2000 {
		key := keys[random.IntN(len(keys))]
		unsent, want = unsent+key[0], append(want, key[1])
		switch random.IntN(8) {
		case 0: // The next key comes in the same read.
		case 1:
			cut := 1 + random.IntN(len(unsent))
			r.send(unsent[:cut], true)
			unsent = unsent[cut:]
			fallthrough
		default:
			if unsent != "" {
				r.send(unsent, random.IntN(3) > 0)
			}
			unsent = ""
		}
	}
	r.send(unsent+"D", false)
	if express := r.wait(t, append(want, "Rune[D]")); express == 0 {
		t.Error("no key took the lane")
	}
}

func TestPastedTextNeverTakesTheLane(t *testing.T) {
	r := newRig(t)
	var want []string
	for input := range strings.FieldsSeq("x x \x1b[200~ x x x \x1b[201~y") {
		r.send(input, true)
		if last := input[len(input)-1:]; last != "~" {
			want = append(want, "Rune["+last+"]")
		}
		if express := r.wait(t, want); express > 1 {
			t.Fatalf("%d keys took the lane", express)
		}
	}
}
