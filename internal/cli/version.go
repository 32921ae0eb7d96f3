package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/build"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/xiangqi/seat"
)

func newVersionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name this build and the protocol versions that it speaks",
		Example: "  duel version",
		Args:    needs(),
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprint(a.stdout, versionText())
			return err
		},
	}
}

func versionText() string {
	var text strings.Builder
	fmt.Fprintln(&text, "duel", build.Describe())
	for _, protocol := range []link.Protocol{seat.Protocol, runner.Protocol} {
		fmt.Fprintf(&text, "%s protocol: %s\n", protocol.Game, strings.Trim(fmt.Sprint(protocol.Versions), "[]"))
	}
	fmt.Fprintln(&text, "hub protocol:", lobby.Version)
	return text.String()
}
