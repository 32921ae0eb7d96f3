package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/duel/duel/internal/xiangqi/board"
	"github.com/duel/duel/tools/internal/realgames"
	"github.com/duel/duel/xiangqi"
)

// maxOpeningPlies is how far into a real game a start may lie.
const maxOpeningPlies = 30

// readOpenings gives the first moves of each real game that is long enough.
func readOpenings(path string) (openings [][]xiangqi.Move, err error) {
	if path == "" {
		return nil, nil
	}
	games, err := realgames.Read(path)
	if err != nil {
		return nil, err
	}
	for _, moves := range games {
		if len(moves) >= maxOpeningPlies {
			openings = append(openings, moves[:maxOpeningPlies])
		}
	}
	if len(openings) == 0 {
		return nil, fmt.Errorf("%s has no game of %d plies from the usual start", path, maxOpeningPlies)
	}
	return openings, nil
}

// pickStart follows a real game for a while. Or it removes some pieces, or sets up an ending, which games reach too
// seldom. Then it makes a few random moves.
func pickStart(random *rand.Rand, openings [][]xiangqi.Move) xiangqi.Position {
	position := xiangqi.Start()
	randomPlies := 3 + random.IntN(6)
	switch kind := random.IntN(6); {
	case kind < 3 && len(openings) > 0:
		for _, move := range openings[random.IntN(len(openings))][:4+random.IntN(maxOpeningPlies-3)] {
			position, _ = position.Play(move) // The reader has checked it.
		}
		randomPlies = 1 + random.IntN(2)
	case kind%3 == 0:
		position = withPiecesRemoved(random)
	case kind%3 == 1:
		position = randomEnding(random)
	}
	for range randomPlies {
		if moves := position.LegalMoves(); len(moves) > 0 {
			position, _ = position.Play(moves[random.IntN(len(moves))])
		}
	}
	if xiangqi.NewGame(position).Outcome().Over() {
		return pickStart(random, openings)
	}
	return position
}

func withPiecesRemoved(random *rand.Rand) xiangqi.Position {
	setup := xiangqi.Start().Setup()
	for range random.IntN(30) {
		at := xiangqi.PointAt(random.IntN(9), [...]int{0, 0, 2, 3}[random.IntN(4)])
		if p, ok := setup.At(at); ok && p.Kind != xiangqi.General {
			setup.Remove(at)
			setup.Remove(counterpart(at, p.Kind, random))
		}
	}
	position, err := setup.Position()
	if err != nil {
		return withPiecesRemoved(random)
	}
	return position
}

// counterpart picks the starting point of a black piece worth about as much as a red one.
func counterpart(at xiangqi.Point, kind xiangqi.Kind, random *rand.Rand) xiangqi.Point {
	switch kind {
	case xiangqi.Chariot:
		return xiangqi.PointAt(at.File(), 9)
	case xiangqi.Horse, xiangqi.Cannon:
		return xiangqi.PointAt(at.File(), 7+2*random.IntN(2))
	}
	if random.IntN(2) == 0 {
		return xiangqi.PointAt(2*random.IntN(5), 6)
	}
	return xiangqi.PointAt([...]int{2, 3, 5, 6}[random.IntN(4)], 9)
}

// randomEnding leaves most of the guards, and gives Red one to three attackers and Black fewer.
func randomEnding(random *rand.Rand) xiangqi.Position {
	setup := xiangqi.Start().Setup()
	for at := range xiangqi.Point(board.Files * board.Ranks) {
		p, _ := setup.At(at)
		isGuard := p.Kind == xiangqi.Advisor || p.Kind == xiangqi.Elephant
		stays := p.Kind == xiangqi.General || isGuard && random.IntN(3) > 0
		if !stays {
			setup.Remove(at)
		}
	}
	kinds := [...]xiangqi.Kind{xiangqi.Chariot, xiangqi.Horse, xiangqi.Cannon, xiangqi.Soldier}
	attackers := 1 + random.IntN(3)
	for side, count := range [...]int{attackers, random.IntN(attackers)} {
		for range count {
			at := xiangqi.Point(random.IntN(board.Files * board.Ranks))
			setup.Put(at, xiangqi.Piece{Side: xiangqi.Side(side), Kind: kinds[random.IntN(len(kinds))]})
		}
	}
	position, err := setup.Position()
	if err != nil {
		return randomEnding(random)
	}
	return position
}
