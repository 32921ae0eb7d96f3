// Package judge answers a script's questions about the rules: how a game stands, and how many ways it can go on.
package judge

import (
	"slices"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

// Judgement is how a game stands.
type Judgement struct {
	FEN   string       `json:"fen"`
	Turn  xiangqi.Side `json:"turn"`
	Check bool         `json:"check"`
	Legal []string     `json:"legal"`
	xiangqi.Outcome
	Warning xiangqi.Warning `json:"warning,omitzero"`
}

// Play plays moves in any notation, and says which one it refuses and why.
func Play(start xiangqi.Position, moves []string, lang i18n.Lang) (Judgement, error) {
	game := xiangqi.NewGame(start)
	for i, text := range moves {
		if err := play(game, text, lang); err != nil {
			return Judgement{}, i18n.Errorf("rules.judge.refused", "number", i+1, "text", plain.Name(text), "cause", err)
		}
	}
	return judgementOf(game), nil
}

func play(game *xiangqi.Game, text string, lang i18n.Lang) error {
	if outcome := game.Outcome(); outcome.Over() {
		return i18n.Errorf("rules.judge.over", "outcome", words.Outcome(lang, outcome))
	}
	move, err := notation.Parse(game.Position(), text)
	if err == nil {
		err = game.Play(move)
	}
	return words.Translated(err)
}

func judgementOf(game *xiangqi.Game) Judgement {
	position := game.Position()
	legal := []string{}
	for _, move := range position.LegalMoves() {
		legal = append(legal, move.String())
	}
	slices.Sort(legal)
	warning, _ := game.Warning()
	return Judgement{position.FEN(), position.Turn(), position.InCheck(), legal, game.Outcome(), warning}
}
