package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/duel/duel/internal/xiangqi/board"
	"github.com/duel/duel/internal/xiangqi/engine/book"
	"github.com/duel/duel/xiangqi"
)

func opening(t *testing.T, level int, seed uint64) string {
	player := NewLevel(level, seed)
	r := Request{Start: xiangqi.Start(), Limits: Limits{Nodes: 1500}}
	for range 6 {
		r.Moves = append(r.Moves, searched(t, player, r).Best())
	}
	return fmt.Sprint(r.Moves)
}

func TestTheSeedPicksTheOpening(t *testing.T) {
	for _, level := range []int{1, MaxLevel} {
		seen := map[string]bool{}
		for seed := range uint64(8) {
			seen[opening(t, level, seed)] = true
		}
		if len(seen) < 6 || !seen[opening(t, level, 3)] {
			t.Errorf("level %d plays %v", level, seen)
		}
	}
}

func TestLevelOneErrsAsABeginnerDoes(t *testing.T) {
	// times counts the seeds of forty for which a level plays a move.
	times := func(level int, fen, move string) (n int) {
		for seed := range uint64(40) {
			if searched(t, NewLevel(level, seed), request(t, fen, "", Limits{})).Best().String() == move {
				n++
			}
		}
		return n
	}
	const (
		bait = "r1bakab2/9/9/9/n8/9/9/9/4A4/R1BAK1B2 w" // the horse is protected
		gift = "2bakab2/9/9/9/r8/9/9/9/4A4/R1BAK1B2 w"
	)
	if n := times(1, bait, "a0a5"); n < 4 || n > 20 {
		t.Errorf("level 1 takes a protected horse with a chariot %d times", n)
	}
	if n := times(4, bait, "a0a5"); n > 0 {
		t.Errorf("level 4 takes a protected horse with a chariot %d times", n)
	}
	if n := times(1, gift, "a0a5"); n < 40 {
		t.Errorf("level 1 takes a free chariot only %d times", n)
	}
}

func TestALowLevelMissesAThreatAndOtherwiseAnswersIt(t *testing.T) {
	// Red's horse can take a soldier, but the black horse attacks the chariot.
	r := request(t, "2bak1b1r/4a4/9/p8/4n4/1N7/3R5/9/4A4/2BAK1B2 w", "", Limits{})
	missed := func(level int) (n int) {
		for seed := range uint64(40) {
			if searched(t, NewLevel(level, seed), r).Best().From.String() != "d3" {
				n++
			}
		}
		return n
	}
	if n := missed(1); n < 4 || n > 30 {
		t.Errorf("level 1 leaves its chariot %d times in 40", n)
	}
	if n := missed(6); n > 0 {
		t.Errorf("level 6 leaves its chariot %d times in 40", n)
	}
}

func TestTheBookIsFollowedUnlessItsMovesAreBanned(t *testing.T) {
	r := request(t, startFEN, "h2e2", Limits{Nodes: 1000})
	position, _ := r.Position()
	var known []xiangqi.Move
	for _, c := range book.Choices(position) {
		known = append(known, c.Move)
	}
	for seed := range uint64(10) {
		if got := searched(t, NewLevel(1, seed), r).Best(); !slices.Contains(known, got) {
			t.Errorf("level 1 answers %v, and the book has %v", got, known)
		}
	}
	r.Banned = known
	if got := searched(t, NewLevel(1, 1), r).Best(); slices.Contains(known, got) {
		t.Errorf("%v is banned", got)
	}
}

func TestTheBookIsLeftOnceAPositionHasRepeated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for moves, wantBook := range map[string]bool{"h2e2": true, "b0c2 b9c7 c2b0 c7b9 h2e2": false} {
		narrowed := FromBook(request(t, startFEN, moves, Limits{}), random)
		if fromBook := len(narrowed.Banned) > 0; fromBook != wantBook {
			t.Errorf("after %s, the book is followed: %v", moves, fromBook)
		}
	}
}

func TestAnOverlookedCaptureIsNoStalemate(t *testing.T) {
	// After the horse's move, Black's only move is to take it.
	r := only(t, request(t, "3k5/9/9/2N6/9/9/9/9/9/4K4 w", "", Limits{Depth: 2}), "c6d8")
	everything := board.Mask{Red: ^uint64(0), Black: ^uint64(0)}
	e := New(1)
	blind, err := e.search(t.Context(), r, handicap{overlooked: everything})
	if err != nil {
		t.Fatal(err)
	}
	if _, forced := blind.Lines[0].Score.Mate(); forced || blind.Lines[0].Score <= 0 {
		t.Errorf("with the capture overlooked, the line is %v", blind.Lines[0])
	}
	if seeing := searched(t, e, r).Lines[0]; seeing.Score != 0 {
		t.Errorf("the next search finds %v", seeing)
	}
}
