package cli

import (
	"os"
	"path"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/start"
	"github.com/duel/duel/internal/sys/command"
)

func newStartCommand(a *app.App) *cobra.Command {
	var o start.Options
	cmd := &cobra.Command{
		Use:   "start",
		Short: "Open the start page in your browser",
		Long: `Open a page from which to invite a friend, join one, play alone or go on with a
match. A double-click on the program does the same. If the page is being served
already, it is opened again.`,
		Example: "  duel start",
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return start.Run(cmd.Context(), a, o) },
	}
	cmd.Flags().BoolVar(&o.NoBrowser, "no-browser", false, noBrowserUsage)
	cmd.Flags().StringVar(&o.Listen, "listen", "",
		"the local `ADDR` at which a hosted game waits (default: every address, and the first free port from 10000)")
	return cmd
}

// doubleClicked reports whether the program was opened with the mouse, on Windows or in macOS's Finder.
func doubleClicked() bool {
	if runtime.GOOS != "darwin" {
		return command.OwnsWindow()
	}
	folder, _ := os.Getwd()
	return fromFinder(os.Args, folder, os.Getenv)
}

// fromFinder knows Finder by what it does: it has Terminal open a window in the home folder, and run the program
// there by its whole path. A person types its name.
func fromFinder(commandLine []string, folder string, getenv func(string) string) bool {
	byPath := len(commandLine) == 1 && path.IsAbs(commandLine[0])
	return byPath && folder == getenv("HOME") && getenv("TERM_PROGRAM") == "Apple_Terminal"
}
