package coach

import (
	"context"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/xiangqi/engine"
	"github.com/duel/duel/internal/xiangqi/engine/uci"
	"github.com/duel/duel/xiangqi"
)

// scripted answers a search of all moves with best, and a search of one move with alone.
type scripted struct {
	engine.Searcher
	best, alone engine.Result
	aloneErr    error
}

func (s scripted) Search(_ context.Context, request engine.Request) (engine.Result, error) {
	if len(request.Banned) > 0 {
		return s.alone, s.aloneErr
	}
	return s.best, nil
}

func TestTheTwoMovesAreComparedInOnePosition(t *testing.T) {
	better, _ := xiangqi.ParseMove("c3c4")
	played, _ := xiangqi.ParseMove("h2e2")
	found := func(move xiangqi.Move, score engine.Score, depth int) engine.Result {
		return engine.Result{Lines: []engine.Line{{Moves: []xiangqi.Move{move}, Score: score}}, Depth: depth}
	}
	best := found(better, 60, 10)
	book := engine.Result{Lines: best.Lines, Unscored: true}
	next := Finding{Eval: Eval{Points: -60}, Expected: []xiangqi.Move{better}}
	for name, c := range map[string]struct {
		engine scripted
		want   Verdict
	}{
		"a bias for the side to move": {scripted{best: best, alone: found(played, 55, 10)}, ""},
		"a real loss":                 {scripted{best: best, alone: found(played, -400, 10)}, Blunder},
		"hardly a look":               {scripted{best: best, alone: found(played, 55, 1)}, Inaccuracy},
		"no way to ask":               {scripted{best: best, aloneErr: uci.ErrBanIgnored}, Inaccuracy},
		"a book move":                 {scripted{best: book}, ""},
	} {
		examiner := Examiner{Engine: c.engine}
		_, got, err := examiner.Move(t.Context(), engine.Request{Start: xiangqi.Start()}, played, next)
		if err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAnOnlyMoveIsScoredByWhatFollows(t *testing.T) {
	only, _ := xiangqi.ParseMove("h2e2")
	shallow := engine.Result{Lines: []engine.Line{{Moves: []xiangqi.Move{only}, Score: 900}}, Depth: 1}
	examiner := Examiner{Engine: scripted{best: shallow}, Limits: engine.Limits{Time: time.Second}}
	mated := Eval{Forced: true, Winner: xiangqi.Black, Moves: 2}
	found, _, err := examiner.Move(t.Context(), engine.Request{Start: xiangqi.Start()}, only, Finding{Eval: mated})
	if err != nil || found.Eval != mated {
		t.Errorf("got %v, %v", found.Eval, err)
	}
}

func TestFairyStockfishPassesTheMainLineAndFindsABlunder(t *testing.T) {
	path := testkit.Program(t, "fairy-stockfish")
	game := readGame(t, []byte("1. h2e2 h9g7 2. e2e6 g7e6 *"))
	analyst := Analyst{Path: path, Think: 300 * time.Millisecond}
	findings, err := analyst.Analyse(t.Context(), game.Root().Position(), game.Moves(), func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	if findings[1].Verdict != "" || findings[3].Verdict != Blunder {
		t.Errorf("the central cannon is judged %q, and giving it away %q", findings[1].Verdict, findings[3].Verdict)
	}
}

// farSighted sees the point of any move once it is given more than 100 nodes.
type farSighted struct{ better xiangqi.Move }

func (f farSighted) Search(_ context.Context, request engine.Request) (engine.Result, error) {
	line := engine.Line{Moves: []xiangqi.Move{f.better}}
	if len(request.Banned) > 0 && request.Nodes <= 100 {
		line.Score = -400
	}
	return engine.Result{Lines: []engine.Line{line}}, nil
}

func TestAMistakeMustStandUpToASecondLook(t *testing.T) {
	better, _ := xiangqi.ParseMove("c3c4")
	played, _ := xiangqi.ParseMove("h2e2")
	for nodes, want := range map[int64]Verdict{30: Blunder, 100: ""} {
		examiner := Examiner{Engine: farSighted{better}, Limits: engine.Limits{Nodes: nodes}}
		findings, err := examiner.Analyse(t.Context(), xiangqi.Start(), []xiangqi.Move{played}, func(int) {})
		if err != nil || findings[1].Verdict != want {
			t.Errorf("with %d nodes: got %v, %v; want %q", nodes, findings, err, want)
		}
	}
}
