package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/xiangqi"
)

const (
	// maxPerftDepth is beyond any run that would end.
	maxPerftDepth = 20
	// unbrokenPerftDepth is counted in a moment, so an interrupt need only be looked for above it.
	unbrokenPerftDepth = 4
)

func newPerftCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft DEPTH",
		Short: "Count the sequences of legal moves, to test a move generator",
		Long: `Count the sequences of DEPTH legal moves, on one thread. Each first move is printed
with its share, and the last line is the total alone.`,
		Example: `  duel xiangqi perft 5
  duel xiangqi perft --fen "4k4/9/9/9/9/4N4/9/9/9/4K4 w" 3`,
		Args:              command.Needs("DEPTH"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	start := toolPositionFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		depth, err := strconv.Atoi(args[0])
		if err != nil || depth < 0 || depth > maxPerftDepth {
			return command.Usagef("DEPTH must be a number from 0 to %d, not %q", maxPerftDepth, args[0])
		}
		position, err := start()
		if err != nil {
			return err
		}
		total, err := dividePerft(cmd.Context(), a.stdout, position, depth)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(a.stdout, total)
		return err
	}
	return cmd
}

// dividePerft counts move by move, and writes each move's count.
func dividePerft(ctx context.Context, out io.Writer, position xiangqi.Position, depth int) (total uint64, err error) {
	if depth == 0 {
		return 1, nil
	}
	moves := position.LegalMoves()
	slices.SortFunc(moves, func(a, b xiangqi.Move) int { return strings.Compare(a.String(), b.String()) })
	for _, move := range moves {
		next, err := position.Play(move)
		if err != nil {
			return 0, err
		}
		var count uint64
		if depth-1 <= unbrokenPerftDepth {
			count, err = next.Perft(depth-1), ctx.Err()
		} else {
			count, err = dividePerft(ctx, io.Discard, next, depth-1)
		}
		if err != nil {
			return 0, err
		}
		if _, err := fmt.Fprintf(out, "%v: %d\n", move, count); err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
