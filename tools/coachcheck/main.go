// Command coachcheck measures how often a deeper search disagrees with the Xiangqi coach.
//
//	go run ./tools/coachcheck -seed 1 FOLDER
//
// Every search is limited by nodes, so a seed gives the same figures on any machine.
// docs/reference/xiangqi-coach.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/duel/duel/internal/xiangqi/study/coach"
	"github.com/duel/duel/tools/internal/realgames"
	"github.com/duel/duel/xiangqi"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "coachcheck:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	c := &check{out: out}
	flags := flag.NewFlagSet("coachcheck", flag.ContinueOnError)
	seed := flags.Uint64("seed", 1, "the seed of the games' order")
	budget := flags.Int64("budget", 200_000_000, "begin no game after this many nodes in all")
	flags.Int64Var(&c.screenNodes, "screen", 1500, "the nodes of the search that picks the moves to look at")
	flags.Int64Var(&c.coachNodes, "nodes", coach.UsualNodes, "the nodes of the coach's first look")
	flags.Int64Var(&c.deepNodes, "deep", 10*coach.UsualNodes, "the nodes of the search that it is checked against")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 {
		return errors.New("give one file or folder of records")
	}
	games, err := realgames.Read(flags.Arg(0))
	if err != nil {
		return err
	}
	games = withoutCopies(games)
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	for _, moves := range games {
		if c.nodes >= *budget {
			break
		}
		if err := c.game(ctx, moves); err != nil {
			return err
		}
	}
	c.summarise()
	return nil
}

// withoutCopies keeps the first of each game.
func withoutCopies(games [][]xiangqi.Move) (different [][]xiangqi.Move) {
	seen := map[string]bool{}
	for _, moves := range games {
		if key := fmt.Sprint(moves); !seen[key] {
			seen[key] = true
			different = append(different, moves)
		}
	}
	return different
}
