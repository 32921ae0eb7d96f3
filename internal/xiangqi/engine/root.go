package engine

import (
	"math/rand/v2"
	"slices"

	"github.com/duel/duel/internal/xiangqi/board"
	"github.com/duel/duel/xiangqi"
)

// root is a request in the search's own terms.
type root struct {
	board board.Board
	path  []step // since the last capture
	moves []rootMove
}

// rootMove is a move to choose from.
type rootMove struct {
	line []board.Move // starts with the move itself
	// score includes the bias. It dates from the last time that the move was the best of those left.
	score int
	bias  int
}

func newRoot(request Request, h handicap) (*root, error) {
	position, err := request.Position()
	if err != nil {
		return nil, err
	}
	r := rootAfter(request)
	moves := request.Choices(position)
	if len(moves) == 0 {
		return nil, ErrNoMove
	}
	if r.hasRepeated() {
		moves = withoutForfeits(request, moves)
	}
	random := rand.New(rand.NewPCG(h.seed, 0))
	for _, m := range moves {
		r.moves = append(r.moves, rootMove{line: []board.Move{MoveOf(m)}, bias: random.IntN(h.noise + 1)})
	}
	return r, nil
}

// rootAfter plays a request's moves, which must be legal. The root has no moves to choose from yet.
func rootAfter(request Request) *root {
	r := &root{board: BoardOf(request.Start)}
	quiet := board.QuietPlies{Count: int32(request.Start.Setup().QuietPlies)}
	r.path = []step{{hash: r.board.Hash(), quiet: quiet}}
	for _, played := range request.Moves {
		m := MoveOf(played)
		captured := r.board.Make(m)
		next := r.path[len(r.path)-1].next(&r.board, m, captured, r.board.InCheck())
		if captured != board.Empty {
			r.path = r.path[:0]
		}
		r.path = append(r.path, next)
	}
	// A game that goes on at the move limit is played under other rules. The count starts again, or every quiet
	// move would score as a draw, blunders included.
	if now := &r.path[len(r.path)-1]; now.quiet.Count >= board.MoveLimit {
		now.quiet = board.QuietPlies{}
	}
	return r
}

func (r *root) hasRepeated() bool {
	for i := range r.path {
		if previousOccurrence(r.path[:i+1], i) >= 0 {
			return true
		}
	}
	return false
}

// withoutForfeits drops the moves that lose by repetition at once, unless all
// do. A deep search would see them; this way the shallowest level does too.
func withoutForfeits(request Request, moves []xiangqi.Move) []xiangqi.Move {
	game := xiangqi.NewGame(request.Start)
	for _, m := range request.Moves {
		if err := game.Play(m); err != nil {
			return moves // the game has run past a ruling
		}
	}
	if safe := slices.DeleteFunc(slices.Clone(moves), game.LosesByRepetition); len(safe) > 0 {
		return safe
	}
	return moves
}

// BoardOf returns a position as the search and the evaluation hold it.
func BoardOf(position xiangqi.Position) (b board.Board) {
	for sq := board.First; sq <= board.Last; sq++ {
		if p, ok := position.At(xiangqi.Point(sq - board.First)); ok {
			b.Put(sq, (board.General + board.Kind(p.Kind)).Of(board.Side(p.Side)))
		}
	}
	if position.Turn() == xiangqi.Black {
		b.Pass()
	}
	return b
}

// MoveOf returns a move as the search holds it.
func MoveOf(m xiangqi.Move) board.Move {
	return board.NewMove(board.First+board.Square(m.From), board.First+board.Square(m.To))
}

func unpack(m board.Move) xiangqi.Move {
	return xiangqi.Move{From: xiangqi.Point(m.From() - board.First), To: xiangqi.Point(m.To() - board.First)}
}
