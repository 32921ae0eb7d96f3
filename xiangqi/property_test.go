package xiangqi_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/xiangqi"
)

// randomPosition crowds pieces into the palaces' files, where pins, screens
// and double checks happen.
func randomPosition(rng *rand.Rand) xiangqi.Position {
	point := func() xiangqi.Point {
		if rng.IntN(3) == 0 {
			return xiangqi.Point(rng.IntN(90))
		}
		return xiangqi.PointAt(2+rng.IntN(5), rng.IntN(10))
	}
	var pos xiangqi.Position
	for err := errors.ErrUnsupported; err != nil; {
		setup := xiangqi.Setup{Turn: xiangqi.Side(rng.IntN(2))}
		setup.Put(xiangqi.PointAt(3+rng.IntN(3), rng.IntN(3)), xiangqi.Piece{Side: xiangqi.Red})
		setup.Put(xiangqi.PointAt(3+rng.IntN(3), 7+rng.IntN(3)), xiangqi.Piece{Side: xiangqi.Black})
		pos, err = setup.Position()
	}
	for range rng.IntN(80) {
		setup := pos.Setup()
		setup.Put(point(), xiangqi.Piece{Side: xiangqi.Side(rng.IntN(2)), Kind: xiangqi.Kind(1 + rng.IntN(6))})
		if more, err := setup.Position(); err == nil {
			pos = more
		}
	}
	return pos
}

func TestEveryMoveAgreesWithAPlainReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	rulesMet := map[xiangqi.Rule]bool{}
	for range testkit.Cases(1500, 100_000) {
		pos := randomPosition(rng)
		ref := referenceOf(pos)
		var legal []xiangqi.Move
		for from := range xiangqi.Point(90) {
			// Where no piece of the mover stands, the destination hardly matters.
			stride := xiangqi.Point(1)
			if piece := ref.pieces[from]; piece == nil || piece.Side != ref.turn {
				stride = 47
			}
			for to := xiangqi.Point(0); to < 90; to += stride {
				m := xiangqi.Move{From: from, To: to}
				if rule := checkMove(t, pos, ref, m); rule != "" {
					rulesMet[rule] = true
				} else {
					legal = append(legal, m)
				}
			}
		}
		if got, want := sorted(pos.LegalMoves()), sorted(legal); got != want {
			t.Fatalf("%v:\n got %s\nwant %s", pos, got, want)
		}
		if pos.InCheck() != (ref.attackers() != nil) {
			t.Fatalf("%v: InCheck is %v", pos, pos.InCheck())
		}
	}
	if len(rulesMet) != 18 {
		t.Errorf("the positions met only these of the 18 movement rules: %v", rulesMet)
	}
}

// checkMove returns the rule that the move breaks, having checked that it truly does.
func checkMove(t *testing.T, pos xiangqi.Position, ref *reference, m xiangqi.Move) xiangqi.Rule {
	breaches := ref.breaches(m)
	after, err := pos.Play(m)
	if (err == nil) != (breaches == nil) || pos.IsLegal(m) != (err == nil) {
		t.Fatalf("%v, %v: got %v, and the reference finds %v", pos, m, err, breaches)
	}
	if err == nil {
		// Equality covers the hash and every other part that Play updates in place.
		if rebuilt := must(after.Setup().Position()); rebuilt != after {
			t.Fatalf("%v, %v: the result differs from the same position built afresh", pos, m)
		}
		return ""
	}
	illegal, _ := errors.AsType[*xiangqi.MoveError](err)
	if !slices.Contains(breaches, breach{illegal.Rule, illegal.Point}) {
		t.Fatalf("%v, %v: %q is not among the true reasons, %v", pos, m, err, breaches)
	}
	mover, _ := pos.At(m.From)
	obstacle, _ := pos.At(illegal.Point)
	if illegal.Move != m || illegal.Piece != mover || illegal.Obstacle != obstacle {
		t.Fatalf("%v, %v: the wrong pieces in %+v", pos, m, *illegal)
	}
	return illegal.Rule
}
