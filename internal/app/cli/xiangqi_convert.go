package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/xiangqi/batch/convert"
	"github.com/duel/duel/internal/xiangqi/export"
	"github.com/duel/duel/xiangqi/notation"
)

func newConvertCommand(a *app.App) *cobra.Command {
	job := convert.Job{Stdin: a.Stdin, Stdout: a.Stdout, Stderr: a.Stderr}
	var style func() notation.Style
	cmd := &cobra.Command{
		Use:   "convert FILE... --to json|pgn|xqf|dhtmlxq",
		Short: "Convert game records to PGN, XQF, DhtmlXQ or JSON",
		Long: `Convert game records to PGN, XQF, DhtmlXQ or JSON.

A FILE is PGN, a list of moves, a web page, XQF, DhtmlXQ, CBR or CBL, as its
content shows. It may also be a folder, or - for standard input. Text in
Unicode, GB18030 or Big5 needs no --encoding. If a game has a fault, the rest is
still converted, the fault is named, and the exit status is 1. What XQF or
DhtmlXQ cannot hold is named too.`,
		Example: `  duel xiangqi convert game.xqf --to pgn
  duel xiangqi convert collection --to pgn --notation wxf --out converted`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Usagef("FILE is missing")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if job.To == "" {
				return command.Usagef("--to is missing: choose json, pgn, xqf or dhtmlxq")
			}
			if job.To == export.XQF && job.OutDir == "" && app.IsTerminal(a.Stdout) {
				return command.Usagef("XQF is not text: give --out, or send the output to a file")
			}
			job.Notation = style()
			job.Paths = command.Files(args)
			job.Lang = a.Lang
			job.ManifestDir = a.Profile.Path("xiangqi", "converted")
			job.ShowProgress = app.IsTerminal(a.Stderr) && (job.OutDir != "" || !app.IsTerminal(a.Stdout))
			err := convert.Run(cmd.Context(), job)
			if errors.Is(err, convert.ErrFaults) {
				return command.ErrReported
			}
			return err
		},
	}
	choiceFlag(cmd, &job.To, "to", "the format to write", export.JSON, export.PGN, export.XQF, export.DhtmlXQ)
	style = notationFlag(cmd)
	encodingFlag(cmd, &job.Encoding)
	cmd.Flags().StringVar(&job.OutDir, "out", "", "write a file for each input into `DIR`, not to standard output")
	cmd.Flags().BoolVar(&job.Force, "force", false, "with --out, also replace files that duel did not write")
	_ = cmd.MarkFlagDirname("out")
	return cmd
}
