package tbp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/tetris"
)

func started(t *testing.T, behaviour string) *Bot {
	t.Helper()
	b, err := start(t.Context(), childCommand(behaviour), testkit.Timeout)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	b.warmUp = 0
	b.maxIdle = time.Hour
	b.idle.Stop()
	return b
}

// playPiece lets the bot play until a piece locks, and checks that it locks where the bot believes.
func playPiece(t *testing.T, b *Bot, w *tetris.Well) {
	t.Helper()
	want := w.Field()
	lock(t, b, w)
	want.Lock(w.LastLock().Piece)
	if want != b.known.field {
		t.Fatalf("the piece locked at %+v, which the bot did not ask for", w.LastLock().Piece)
	}
}

func lock(t *testing.T, b *Bot, w *tetris.Well) {
	t.Helper()
	plan, err := b.Think(t.Context(), *w)
	if err != nil {
		t.Fatal(err)
	}
	for before := w.Stats().Pieces; w.Stats().Pieces == before; {
		key, wait, ok := plan.Next(w)
		if !ok || key != 0 && !w.Apply(key) {
			t.Fatalf("the plan failed at the key %v", key)
		}
		w.AdvanceTo(w.Tick() + wait)
	}
}

func wantFault(t *testing.T, err error, says, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) || !strings.Contains(err.Error(), mention) ||
		strings.ContainsAny(err.Error(), "\x1b\a\n") {
		t.Errorf("got %q, want %s with %q", err, says, mention)
	}
}

func TestABotPlaysThroughGarbageAndIntoANewRound(t *testing.T) {
	b := started(t, "plays")
	if b.Name() != "Test Bot" {
		t.Errorf("the bot is called %q", b.Name())
	}
	for seed := range uint64(2) {
		w := tetris.NewWell(tetris.Options{Seed: seed, FixedLevel: true})
		for piece := range 45 {
			if piece == 12 || piece == 24 {
				w.Receive(1)
			}
			playPiece(t, b, &w)
		}
		held, _ := w.Held()
		if stats := w.Stats(); stats.Lines < 10 || stats.Entered != 2 || held == tetris.None ||
			w.Tick() != 45*pieceTicks {
			t.Fatalf("%+v by tick %d, holding %v", stats, w.Tick(), held)
		}
	}
	b.process.grace = testkit.Timeout
	b.Close()
	if starts := strings.Count(b.process.Stderr(), "started"); starts != 6 || !b.process.cmd.ProcessState.Success() {
		t.Errorf("started %d times and ended with %v; want once a round, once for each attack, and a clean exit",
			starts, b.process.cmd.ProcessState)
	}
}

func TestABotThatIsNotAskedStopsThinkingUntilItIs(t *testing.T) {
	b := started(t, "plays")
	b.maxIdle = 0
	w := tetris.NewWell(tetris.Options{})
	lock(t, b, &w)
	rests := testkit.Eventually(func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		return b.known == nil
	})
	if !rests {
		t.Fatal("the bot is left thinking")
	}
	b.maxIdle = time.Hour
	playPiece(t, b, &w) // The bot dies of a start that no stop came before.
	b.process.grace = testkit.Timeout
	b.Close()
	if starts := strings.Count(b.process.Stderr(), "started"); starts != 2 {
		t.Errorf("started %d times, want 2", starts)
	}
}

func TestAPoorFirstAnswerIsNoFault(t *testing.T) {
	for _, behaviour := range []string{"hopes", "wakes"} {
		w := tetris.NewWell(tetris.Options{})
		playPiece(t, started(t, behaviour), &w)
	}
}

func TestFaultsAtTheStartAreNamed(t *testing.T) {
	for _, c := range []struct{ command, says, mention string }{
		{" ", "The bot's command", "empty"},
		{`bot "fast`, "The bot's command", "quote"},
		{filepath.Join(t.TempDir(), "absent"), "Cannot start", "absent"},
		{childCommand("crashes"), "ended too soon", "exit status 3: [31mno weights file"},
		{childCommand("banner"), "no Tetris Bot Protocol message", "Welcome to my bot!"},
		{childCommand("refuses"), "will not play", "unsupported_rules"},
	} {
		_, err := start(t.Context(), c.command, testkit.Timeout)
		wantFault(t, err, c.says, c.mention)
	}
	_, err := start(t.Context(), childCommand("mute"), 100*time.Millisecond)
	wantFault(t, err, "sent no", `no "info" message within 0.1 s`)
}

func TestFaultsInPlayAreNamedAndEndTheProcess(t *testing.T) {
	for _, c := range []struct{ behaviour, says, mention string }{
		{"hangs", "sent no", `"suggestion"`},
		{"dies", "ended too soon", "out of memory"},
		{"floods", "wrote far more", "standard error"},
		{"drones", "wrote far more", "standard error"},
		{"babbles", "no Tetris Bot Protocol message", `{"move_info"`},
		{"cheats", "no keys can reach", "y=-5"},
		{"resigns", "though it had room", "no move"},
	} {
		t.Run(c.behaviour, func(t *testing.T) {
			t.Parallel()
			b := started(t, c.behaviour)
			switch c.behaviour {
			case "hangs":
				b.timeout = 100 * time.Millisecond
			case "dies":
				b.process.grace = testkit.Timeout
			}
			for range 2 {
				_, err := b.Think(t.Context(), tetris.NewWell(tetris.Options{}))
				wantFault(t, err, c.says, c.mention)
			}
			if b.process.cmd.ProcessState == nil {
				t.Error("the process still runs")
			}
		})
	}
}

func TestABotThatIgnoresQuitIsKilled(t *testing.T) {
	b := started(t, "stays")
	b.Close()
	if b.process.cmd.ProcessState.Success() {
		t.Error("the bot ended by itself")
	}
}

func TestALateAnswerIsNotTakenForTheNextPiece(t *testing.T) {
	cue := filepath.Join(t.TempDir(), "cue")
	t.Setenv("ANSWER_AFTER", cue)
	b := started(t, "dawdles")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	square := tetris.NewWell(tetris.Options{Queue: []tetris.Kind{tetris.O, tetris.O}})
	if _, err := b.Think(ctx, square); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want the context's error", err)
	}
	if err := os.WriteFile(cue, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	w := tetris.NewWell(tetris.Options{Queue: []tetris.Kind{tetris.I, tetris.I}})
	playPiece(t, b, &w)
}

func walledIn(height int) tetris.Well {
	o := tetris.Options{Queue: []tetris.Kind{tetris.O, tetris.O}, FixedLevel: true}
	for y := range height {
		o.Board[y][3] = tetris.Garbage
	}
	return tetris.NewWell(o)
}

func TestLosingIsNoFault(t *testing.T) {
	fallen := walledIn(10)
	fallen.AdvanceTo(15 * tetris.TicksPerSecond)
	for behaviour, w := range map[string]tetris.Well{"leftmost": fallen, "resigns": walledIn(18)} {
		ghost := w.Ghost()
		lock(t, started(t, behaviour), &w)
		if w.LastLock().Piece != ghost {
			t.Errorf("a bot that %s locked %+v, want a drop to %+v", behaviour, w.LastLock().Piece, ghost)
		}
	}
}

func TestAPieceUnderWayTakesTheNextSuggestionInReach(t *testing.T) {
	b := started(t, "plays")
	w := walledIn(10)
	if _, err := b.Think(t.Context(), w); err != nil {
		t.Fatal(err)
	}
	w.AdvanceTo(15 * tetris.TicksPerSecond)
	b.Close() // it must not be asked again
	lock(t, b, &w)
	if w.Cell(4, 0) != tetris.O {
		t.Errorf("locked %+v", w.LastLock().Piece)
	}
}

func TestCommandsAreSplitLikeAShellsButKeepBackslashes(t *testing.T) {
	spaced := filepath.Join(t.TempDir(), "my bot")
	if err := os.WriteFile(spaced, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string][]string{
		"  ./bot  --fast ":                {"./bot", "--fast"},
		`"C:\My Bots\cc.exe" -c=a\b`:      {`C:\My Bots\cc.exe`, `-c=a\b`},
		`python3 'a "b".py' --x="1 2" ""`: {"python3", `a "b".py`, "--x=1 2", ""},
		spaced:                            {spaced},
	} {
		if got, err := splitCommand(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v", command, got, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(`{"type":"info","name":"a","features":null}` + "\n" + `{"type":"ready"}`)
	f.Add(`{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"south","x":4,"y":1},"spin":"full"}]}`)
	f.Add(
		`{"type":"suggestion","moves":[{"location":{"type":"I","orientation":"east","x":9223372036854775807,"y":-9}}]}`,
	)
	f.Fuzz(func(t *testing.T, output string) {
		w := walledIn(3)
		for r := newReader(strings.NewReader(output)); ; {
			m, err := r.next()
			if err == nil {
				err = checkMoves(&w, m.Moves)
			} else if m.Type != "" {
				t.Fatalf("both %+v and %v", m, err)
			}
			if err != nil && strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("the error %q is not plain", err)
			}
			if m.Type == "" {
				return
			}
		}
	})
}
