package term

import (
	"cmp"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// Duel starts the real duel on a new terminal.
func Duel(t testing.TB, opts Options, args ...string) *Terminal {
	t.Helper()
	return Run(t, opts, testkit.Command(t, cmp.Or(opts.Home, t.TempDir()), args...))
}
