package main

import (
	"testing"
	"time"

	"github.com/duel/duel/internal/xiangqi/engine/book"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

func TestASmallPracticeLoad(t *testing.T) {
	t.Parallel()
	games := xiangqiLoad{hub: ownHub(t), games: 1, rate: 10, measure: 2 * time.Second}
	result, err := practiceLoad{games: games, children: 2, level: 4}.run(t.Context())
	if err != nil || len(result.crowded.seen) != 20 || len(result.waits)+len(result.beginner) == 0 {
		t.Errorf("%d moves and %d replies were timed: %v", len(result.crowded.seen), len(result.waits), err)
	}
}

func TestTheChildrenMakeTheComputerSearch(t *testing.T) {
	for _, text := range openings {
		move, err := notation.Parse(xiangqi.Start(), text)
		if err != nil {
			t.Fatal(err)
		}
		position, err := xiangqi.Start().Play(move)
		if err != nil || len(book.Choices(position)) > 0 {
			t.Errorf("%s is in the book, or illegal: %v", text, err)
		}
	}
}
