package postgres

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// poolerConfig wipes each session after each transaction, so whatever relies on a session fails every time
// and not only by chance.
const poolerConfig = `[databases]
* = host=127.0.0.1 port=%s user=duel password=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_reset_query = DISCARD ALL
server_reset_query_always = 1
`

// Pooled puts a real PgBouncer in transaction mode in front of a database, and returns the address to use.
func Pooled(t testing.TB, database string) string {
	t.Helper()
	program := testkit.Program(t, "pgbouncer")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	address, err := url.Parse(database)
	check(err)
	port, err := freePort()
	check(err)
	dir, err := os.MkdirTemp("", "duel-pgbouncer-") //nolint:usetesting // A test's folder is closed to other accounts.
	check(err)
	t.Cleanup(func() { os.RemoveAll(dir) })

	password, _ := address.User.Password()
	config := filepath.Join(dir, "pgbouncer.ini")
	check(os.WriteFile(config, fmt.Appendf(nil, poolerConfig, address.Port(), password, port), 0o600))
	check(handOver(dir, config))
	cmd := exec.Command(program, config)
	cmd.Dir = dir
	cmd.SysProcAttr = serverAttributes()
	pooler, err := launch(cmd, filepath.Join(dir, "log"), "process up")
	check(err)
	t.Cleanup(pooler.crash)

	address.Host = fmt.Sprintf("127.0.0.1:%d", port)
	return address.String()
}
