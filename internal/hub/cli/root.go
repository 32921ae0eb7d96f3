// Package cli is duel-hub's command line: it reads flags and wires the parts together.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/hub/store"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/sanitize"
)

// databaseVariable keeps a password off the command line, which other users of the machine can read.
const databaseVariable = "DUEL_HUB_DATABASE"

// Main runs a command line and returns its exit status.
func Main(args []string) int {
	signal.Ignore(syscall.SIGPIPE) // The games must go on if the log's reader exits.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	command.HoldWindowAtPanic(holdWindow)
	defer task.Panic()

	status, advice, err := command.Execute(ctx, Command(), args, func() error { return nil })
	if err != nil {
		fmt.Fprintln(os.Stderr, sanitize.Text(withoutPasswords(err.Error()))+advice)
		holdWindow()
	}
	return status
}

// holdWindow waits for Enter if the window would close before anyone had read the error.
func holdWindow() {
	if command.OwnsWindow() {
		fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln() // Any line will do.
	}
}

// Command is the whole tree of commands, from which the manual pages are written too.
func Command() *cobra.Command {
	var db database
	root := command.Group("duel-hub", "Run a server at which players of duel meet, from any network",
		"  duel-hub\n"+
			"  duel-hub --domain hub.example.org\n"+
			"  duel-hub --listen :443 --tls-cert fullchain.pem --tls-key privkey.pem\n"+
			"  duel-hub --listen 127.0.0.1:10100 --url https://example.org/duel --trust-proxy 127.0.0.1\n"+
			"  duel-hub --database postgres://duel@db.example.org/duel --advertise 10.0.0.5")
	root.PersistentFlags().StringVar(&db.flag, "database", "", "a SQLite file's `PATH`, or a postgres:// address "+
		"(default: "+databaseVariable+", then hub.db among duel's files)")
	addServing(root, &db)
	root.AddCommand(newPlayersCommand(&db), newBanCommand(&db), newUnbanCommand(&db), newBackupCommand(&db))
	root.AddCommand(newRenameCommand(&db), newRecoverCommand(&db), newSettingsCommand(&db))
	root.AddCommand(newOperatorCommand(&db), newTournamentGroup(&db), newPuzzlesGroup(&db))
	return command.Finish(root, fmt.Sprintln("hub protocol:", hubapi.Version))
}

// database is the one that the operator means.
type database struct{ flag string }

func (d *database) address() string {
	return cmp.Or(d.flag, os.Getenv(databaseVariable), profile.Default().Path("hub.db"))
}

// source names the setting to correct if the address is wrong.
func (d *database) source() string {
	if d.flag == "" && os.Getenv(databaseVariable) != "" {
		return databaseVariable
	}
	return "--database"
}

func (d *database) open(ctx context.Context) (*store.Store, error) {
	if err := d.checkAddress(); err != nil {
		return nil, err
	}
	opened, err := store.Open(ctx, d.address())
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return nil, fmt.Errorf("%w: check %s", err, d.source())
	}
	return opened, err
}

// checkExists is for the commands that must not create a database.
func (d *database) checkExists() error {
	if err := d.checkAddress(); err != nil {
		return err
	}
	if store.IsPostgres(d.address()) {
		return nil
	}
	if _, err := os.Stat(d.address()); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no hub's database at %s: give the --database that the hub runs with", d.address())
	}
	return nil
}
