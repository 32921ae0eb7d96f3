package cli

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

// judgement is what judge prints.
type judgement struct {
	FEN   string       `json:"fen"`
	Turn  xiangqi.Side `json:"turn"`
	Check bool         `json:"check"`
	Legal []string     `json:"legal"`
	xiangqi.Outcome
	Warning xiangqi.Warning `json:"warning,omitzero"`
}

func newJudgeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge [MOVE...]",
		Short: "Play moves and print the position, its legal moves and the result",
		Long: `Play moves, in ICCS, WXF or Chinese notation, and print one JSON object: fen, turn,
check, legal, result and reason. A loss by repetition adds offence, and the threat of
one adds warning. Put -- before the moves if one of them starts with a dash.`,
		Example: `  duel xiangqi judge h2e2 H8+7 马二进三
  duel xiangqi judge --fen "3k5/9/9/9/9/9/9/9/R8/4K4 w" a1a8`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	start := toolPositionFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		position, err := start()
		if err != nil {
			return err
		}
		game := xiangqi.NewGame(position)
		for i, text := range strings.Fields(strings.Join(args, " ")) {
			if err := a.judgeMove(game, text); err != nil {
				return i18n.Errorf("rules.judge.refused", "number", i+1, "text", plain.Name(text), "cause", err)
			}
		}
		return json.NewEncoder(a.stdout).Encode(judgementOf(game))
	}
	return cmd
}

// toolPositionFlag adds --fen, and returns a function that reads it.
func toolPositionFlag(cmd *cobra.Command) func() (xiangqi.Position, error) {
	fen := cmd.Flags().String("fen", "", "start from this `FEN`, not from the opening position")
	return func() (xiangqi.Position, error) {
		if !cmd.Flags().Changed("fen") {
			return xiangqi.Start(), nil
		}
		position, err := xiangqi.ParseFEN(*fen)
		return position, words.Translated(err)
	}
}

func (a *app) judgeMove(game *xiangqi.Game, text string) error {
	if outcome := game.Outcome(); outcome.Over() {
		return i18n.Errorf("rules.judge.over", "outcome", words.Outcome(a.lang, outcome))
	}
	move, err := notation.Parse(game.Position(), text)
	if err == nil {
		err = game.Play(move)
	}
	return words.Translated(err)
}

func judgementOf(game *xiangqi.Game) judgement {
	position := game.Position()
	legal := []string{}
	for _, move := range position.LegalMoves() {
		legal = append(legal, move.String())
	}
	slices.Sort(legal)
	warning, _ := game.Warning()
	return judgement{position.FEN(), position.Turn(), position.InCheck(), legal, game.Outcome(), warning}
}
