package uci

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/duel/duel/internal/testkit"

	"github.com/duel/duel/internal/xiangqi/engine"
	"github.com/duel/duel/xiangqi"
)

// actAs makes the test binary an engine with the behaviour that it names.
const actAs = "DUEL_TEST_ENGINE"

func TestMain(m *testing.M) {
	switch behaviour := os.Getenv(actAs); behaviour {
	case "":
		goleak.VerifyTestMain(m)
	case "ours":
		_ = Serve(context.Background(), os.Stdin, os.Stdout, "test")
	case "only-ucci":
		if words, _ := lineReader(os.Stdin)(); slices.Equal(words, []string{"ucci"}) {
			fmt.Println("id name Old Timer\nucciok")
			_ = Serve(context.Background(), os.Stdin, os.Stdout, "test")
		}
	case "one-line":
		_ = Serve(context.Background(), os.Stdin, withoutMultiPV{os.Stdout}, "test")
	case "by-the-book":
		playByTheBook()
	default:
		misbehave(behaviour)
	}
}

func misbehave(behaviour string) {
	probed := false
	for next := lineReader(os.Stdin); ; {
		words, err := next()
		switch {
		case err != nil:
			return
		case behaviour == "mute":
		case words[0] == "uci":
			fmt.Println("id name \x1b[31mFaulty\nuciok")
		case words[0] == "isready":
			fmt.Println("readyok")
		case words[0] != "go":
		case behaviour == "chess":
			fmt.Println("bestmove e2e4")
		case !probed:
			probed = true
			fmt.Println("bestmove e0e1")
		case behaviour == "hangs":
			time.Sleep(time.Hour)
		case behaviour == "chatters":
			for {
				fmt.Println("info nodes 1")
				time.Sleep(time.Millisecond)
			}
		case behaviour == "dies":
			fmt.Fprintln(os.Stderr, "no net")
			os.Exit(3)
		case behaviour == "complains":
			folder, _ := os.Getwd()
			fmt.Println("info string ERROR: no net in", filepath.Base(folder))
			os.Exit(1)
		case behaviour == "cheats":
			fmt.Println("bestmove a0a9")
		case behaviour == "gives-up":
			fmt.Println("nobestmove")
		}
	}
}

func started(t *testing.T, path string) *Client {
	t.Helper()
	c, err := start(t.Context(), path, testkit.Timeout)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

// exercise searches after moves that touch both back ranks, where the numberings differ most.
func exercise(t *testing.T, c *Client, lines int) {
	r := engine.Request{
		Start:  xiangqi.Start(),
		Moves:  parseMoves([]string{"h0g2", "h9g7", "i0h0"}),
		Lines:  lines,
		Limits: engine.Limits{Depth: 4},
	}
	reports := 0
	r.Progress = func(engine.Result) { reports++ }
	position, _ := r.Position()
	found, err := c.Search(t.Context(), r)
	if err != nil || len(found.Lines) != lines || !position.IsLegal(found.Best()) {
		t.Fatalf("found %v, %v", found, err)
	}
	if found.Depth != 4 || found.Nodes == 0 || reports == 0 {
		t.Fatalf("found %v after %d reports", found, reports)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r.Limits = engine.Limits{}
	found, err = c.Search(ended, r)
	if err != nil || !position.IsLegal(found.Best()) {
		t.Errorf("when stopped: %v, %v", found, err)
	}

	r = engine.Request{Limits: engine.Limits{Depth: 3}}
	r.Start, _ = xiangqi.ParseFEN("4k4/R8/9/9/9/9/9/9/1R7/3K5 w")
	found, err = c.Search(t.Context(), r)
	if err != nil || found.Lines[0].Score != engine.MateIn(1) {
		t.Errorf("with a mate in one: %v, %v", found, err)
	}
}

func TestOurOwnEngine(t *testing.T) {
	t.Setenv(actAs, "ours")
	c := started(t, os.Args[0])
	if c.Name() != "duel test" || c.dialect != uci || c.ranks != 0 {
		t.Errorf("%s speaks %s from rank %d", c.Name(), c.dialect, c.ranks)
	}
	exercise(t, c, 3)
	r := engine.Request{
		Start:  xiangqi.Start(),
		Banned: xiangqi.Start().LegalMoves()[1:],
		Limits: engine.Limits{Depth: 2},
	}
	if found, err := c.Search(t.Context(), r); err != nil || found.Best() != r.Start.LegalMoves()[0] {
		t.Errorf("with one move allowed: %v, %v", found, err)
	}
}

func TestAnEngineThatSpeaksOnlyUCCI(t *testing.T) {
	t.Setenv(actAs, "only-ucci")
	c := started(t, os.Args[0])
	if c.Name() != "Old Timer" || c.dialect != ucci {
		t.Errorf("%s speaks %s", c.Name(), c.dialect)
	}
	exercise(t, c, 1)
	timed := engine.Request{Start: xiangqi.Start(), Limits: engine.Limits{Time: time.Millisecond}}
	if _, err := c.Search(t.Context(), timed); err != nil {
		t.Error(err)
	}
}

func TestFairyStockfish(t *testing.T) {
	c := started(t, testkit.Program(t, "fairy-stockfish"))
	if c.ranks != 1 {
		t.Errorf("its ranks start at %d", c.ranks)
	}
	exercise(t, c, 2)
}

func TestAFaultyEngineIsNamedAndEnded(t *testing.T) {
	const short = 100 * time.Millisecond
	for _, c := range []struct {
		behaviour, text string
		timeout         time.Duration
		limits          engine.Limits
		is              error
	}{
		{"hangs", "Faulty", short, engine.Limits{Depth: 2}, errNoReply},
		{"chatters", "Faulty", short, engine.Limits{Time: time.Millisecond}, errNoReply},
		{"dies", "ended too soon (exit status 3: no net", testkit.Timeout, engine.Limits{}, nil},
		{"cheats", "bestmove a0a9", testkit.Timeout, engine.Limits{}, ErrIllegalMove},
		{"gives-up", "nobestmove", testkit.Timeout, engine.Limits{}, ErrIllegalMove},
	} {
		t.Setenv(actAs, c.behaviour)
		client := started(t, os.Args[0])
		client.timeout = c.timeout
		for range 2 { // the fault is final
			_, err := client.Search(t.Context(), engine.Request{Start: xiangqi.Start(), Limits: c.limits})
			if err == nil || c.is != nil && !errors.Is(err, c.is) {
				t.Fatalf("%s: got %v, want %v", c.behaviour, err, c.is)
			}
			if !strings.Contains(err.Error(), c.text) || strings.Contains(err.Error(), "\x1b") {
				t.Errorf("%s: %q", c.behaviour, err)
			}
		}
		if strings.HasPrefix(client.process.ExitSummary(), "<nil>") {
			t.Errorf("%s: the process still runs", c.behaviour)
		}
	}
}

func TestALinkedEngineRunsInItsOwnFolderAndItsErrorIsShown(t *testing.T) {
	t.Setenv(actAs, "complains")
	link := filepath.Join(t.TempDir(), "engine"+filepath.Ext(os.Args[0])) // On Windows it needs the ".exe".
	if err := os.Symlink(os.Args[0], link); err != nil {
		t.Skip(err)
	}
	_, err := started(t, link).Search(t.Context(), engine.Request{Start: xiangqi.Start()})
	want := "ERROR: no net in " + filepath.Base(filepath.Dir(os.Args[0]))
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestWhatIsNoXiangqiEngineIsRefused(t *testing.T) {
	for _, c := range []struct {
		behaviour, path, says string
		timeout               time.Duration
	}{
		{"mute", os.Args[0], "speaks neither UCI nor UCCI", 50 * time.Millisecond},
		{"chess", os.Args[0], "does not play Xiangqi", testkit.Timeout},
		{"ours", "./no-such-engine", "Cannot start", testkit.Timeout},
		{"ours", t.TempDir(), "Cannot start", testkit.Timeout},
	} {
		t.Setenv(actAs, c.behaviour)
		_, err := start(t.Context(), c.path, c.timeout)
		if err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s, %s: %v", c.behaviour, c.path, err)
		}
	}
}

func FuzzInfo(f *testing.F) {
	f.Add("info depth 3 multipv 2 score cp -12 upperbound nodes 9 pv h3e3 h10g8", true)
	f.Add("info depth 3 score 40 pv h2e2 h9g7 string pv", false)
	f.Add("info score mate -3 pv a0a1", false)
	f.Fuzz(func(t *testing.T, line string, fromOne bool) {
		r := searchInfo{position: xiangqi.Start(), lines: make([]engine.Line, 2)}
		if fromOne {
			r.ranks = 1
		}
		r.read(strings.Fields(line))
		for _, found := range r.final(r.position.LegalMoves()[0]).Lines {
			_, err := (engine.Request{Start: r.position, Moves: found.Moves}).Position()
			if err != nil || len(found.Moves) == 0 {
				t.Errorf("the line %v: %v", found, err)
			}
		}
	})
}
