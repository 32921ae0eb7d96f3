// Package hubcli is duel-hub's command line: it reads flags and wires the parts together.
package hubcli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/build"
	"github.com/duel/duel/internal/hub/store"
	"github.com/duel/duel/internal/lobby"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/profile"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// databaseVariable keeps a password off the command line, which other users of the machine can read.
const databaseVariable = "DUEL_HUB_DATABASE"

// failure marks an error that is not wrong usage.
type failure struct{ error }

// Main runs a command line and returns its exit status.
func Main(args []string) int {
	signal.Ignore(syscall.SIGPIPE) // Nor should a reader of the log that has gone stop the games.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.

	root := Command()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	complaint := plain.Text(withoutPasswords(err.Error()))
	if _, failed := errors.AsType[failure](err); failed {
		fmt.Fprintln(os.Stderr, complaint)
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "%s (see \"%s --help\")\n", complaint, cmd.CommandPath())
	return exitUsage
}

// Command is the whole tree of commands, from which the manual pages are written too.
func Command() *cobra.Command {
	cobra.MousetrapHelpText = "" // A double-click on Windows starts a hub.
	cobra.EnableCommandSorting = false

	var db database
	root := &cobra.Command{
		Use:   "duel-hub",
		Short: "Run a server at which players of duel meet, from any network",
		Example: "  duel-hub\n" +
			"  duel-hub --listen :443 --tls-cert fullchain.pem --tls-key privkey.pem\n" +
			"  duel-hub --listen 127.0.0.1:10100 --url https://example.org/duel --trust-proxy 127.0.0.1\n" +
			"  duel-hub --database postgres://duel@db.example.org/duel --advertise 10.0.0.5",
		Args:          cobra.NoArgs,
		Version:       build.Version(),
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetVersionTemplate(versionText())
	root.PersistentFlags().StringVar(&db.flag, "database", "",
		"a SQLite file's `PATH`, or a postgres:// address (default: "+databaseVariable+", then hub.db among duel's files)")
	addServing(root, &db)
	root.AddCommand(newPlayersCommand(&db), newBanCommand(&db), newUnbanCommand(&db), &cobra.Command{
		Use:     "version",
		Short:   "Name this build and the protocol version that it speaks",
		Example: "  duel-hub version",
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { fmt.Print(versionText()) },
	})
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Short, completion.Example = "Print a shell's completion script", "  source <(duel-hub completion bash)"
	}
	return root
}

func versionText() string {
	return fmt.Sprintf("duel-hub %s\nhub protocol: %d\n", build.Describe(), lobby.Version)
}

// database is the one that the operator means.
type database struct{ flag string }

func (d *database) address() string {
	return cmp.Or(d.flag, os.Getenv(databaseVariable), profile.Default().Path("hub.db"))
}

func (d *database) open(ctx context.Context) (*store.Store, error) {
	if err := checkDatabase(d.address()); err != nil {
		return nil, err
	}
	opened, err := store.Open(ctx, d.address())
	if err != nil {
		return nil, failure{fmt.Errorf("%w: check --database", err)}
	}
	return opened, nil
}
