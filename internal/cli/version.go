package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/xiangqi/seat"
)

func newVersionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name this build and the protocol versions that it speaks",
		Example: "  duel version",
		Args:    needs(),
		Run:     func(*cobra.Command, []string) { fmt.Fprint(a.stdout, versionText()) },
	}
}

func versionText() string {
	var text strings.Builder
	fmt.Fprintf(&text, "duel %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, protocol := range []link.Protocol{seat.Protocol, runner.Protocol} {
		fmt.Fprintf(&text, "%s protocol: %s\n", protocol.Game, strings.Trim(fmt.Sprint(protocol.Versions), "[]"))
	}
	return text.String()
}

// version is the module's version, as the Go tools stamped it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
