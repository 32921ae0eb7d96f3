package engine

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/duel/duel/internal/xiangqi/board"
	"github.com/duel/duel/xiangqi"
)

// MaxLevel is the strongest level. The weakest is 1.
const MaxLevel = 10

const (
	// A level knows bookPliesALevel more of the opening book than the one below.
	bookPliesALevel = 2
	// In the first openingPlies, every level has at least openingNoise. So games that leave the book vary too.
	openingPlies = 8
	openingNoise = 30
)

// strength is the limits and the handicap of a level.
type strength struct {
	depth int
	nodes int64
	noise int
	// overlookPercent is the chance, on each move, that it overlooks what one of the opponent's pieces threatens.
	overlookPercent int
}

var strengths = [MaxLevel]strength{
	{depth: 1, nodes: 200, noise: 90, overlookPercent: 50},
	{depth: 2, nodes: 300, noise: 70, overlookPercent: 14},
	{depth: 3, nodes: 400, noise: 60, overlookPercent: 3},
	{depth: 4, nodes: 600, noise: 45},
	{nodes: 1200, noise: 30},
	{nodes: 3000, noise: 15},
	{nodes: 10_000},
	{nodes: 45_000},
	{nodes: 280_000},
	{nodes: 2_500_000},
}

// handicap makes one search play as a person might.
type handicap struct {
	// noise is the largest random bias that is added to a root move's score. The seed picks the biases.
	noise int
	seed  uint64
	// overlooked has the points from which the opponent's captures and checks on the next move are not seen. So a
	// level takes a protected piece, or leaves a threat unanswered, and is otherwise sensible.
	overlooked board.Mask
}

// overlooks reports whether the handicap hides a move from the search. The answers to a check are always seen, or
// any check would look like mate.
func (w *worker) overlooks(ply int, m board.Move) bool {
	if ply != 1 || w.frame(ply).inCheck || !w.job.overlooked.Has(m.From()) {
		return false
	}
	return w.board.At(m.To()) != board.Empty || w.board.GivesCheck(m)
}

// tableKey is the position's hash, except where moves are overlooked. What is found there must not pass for the truth
// in a later search.
func (w *worker) tableKey(ply int) uint64 {
	if ply != 1 {
		return w.board.Hash()
	}
	return w.board.Hash() ^ w.job.overlooked.Red ^ w.job.overlooked.Black
}

// Level is an opponent. It is bounded by nodes, so given the same seed and the
// same requests it plays the same game on any machine.
type Level struct {
	engine *Engine
	number int
	seed   uint64
}

// NewLevel returns an opponent for one game, from level 1 to MaxLevel. Other numbers give the nearest level.
func NewLevel(number int, seed uint64) *Level {
	number = max(1, min(number, MaxLevel))
	const nodesPerMiB = 30_000
	hashMiB := min(1+strengths[number-1].nodes/nodesPerMiB, DefaultHashMiB)
	return &Level{engine: New(int(hashMiB)), number: number, seed: seed}
}

// Name implements Searcher.
func (l *Level) Name() string { return fmt.Sprintf("%s level %d", l.engine.Name(), l.number) }

// Nodes returns the most nodes that the level spends on a move.
func (l *Level) Nodes() int64 { return strengths[l.number-1].nodes }

// Close implements Searcher.
func (l *Level) Close() error { return l.engine.Close() }

// Search implements Searcher. The request needs no limits; any that it has apply as well as the level's.
func (l *Level) Search(ctx context.Context, request Request) (Result, error) {
	s := strengths[l.number-1]
	random := rand.New(rand.NewPCG(l.seed, uint64(len(request.Moves))))
	h := handicap{noise: s.noise, seed: random.Uint64()}
	for sq := board.First; sq <= board.Last; sq++ {
		if random.IntN(100) < s.overlookPercent {
			h.overlooked = h.overlooked.Or(sq.Mask())
		}
	}
	if len(request.Moves) < openingPlies && request.Start == xiangqi.Start() {
		h.noise = max(h.noise, openingNoise)
	}
	if len(request.Moves) < bookPliesALevel*l.number {
		request = FromBook(request, random)
	}
	request.Depth = tighter(request.Depth, s.depth)
	request.Nodes = tighter(request.Nodes, s.nodes)
	return l.engine.search(ctx, request, h)
}

// tighter returns the lesser of two limits, where zero is none.
func tighter[T int | int64](a, b T) T {
	if a <= 0 || b <= 0 {
		return max(a, b)
	}
	return min(a, b)
}
