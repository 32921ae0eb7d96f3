package cli

import (
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/xiangqi/uci"
)

func newEngineCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "engine",
		Short: "Run the engine for a Xiangqi GUI, over UCI or UCCI",
		Long: `Speak UCI or UCCI on standard input and output, with ranks numbered 0 to 9.
The GUI's first word, uci or ucci, picks the protocol.`,
		Example:           `  printf 'uci\nposition startpos moves h2e2\ngo movetime 1000\n' | duel xiangqi engine`,
		Args:              needs(),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return uci.Serve(cmd.Context(), a.stdin, a.stdout, version())
		},
	}
}
