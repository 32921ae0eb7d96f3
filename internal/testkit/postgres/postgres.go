// Package postgres runs a real PostgreSQL for tests, in a temporary folder and on loopback.
//
// Each running server owns a goroutine that waits for its process. Stopping the server waits for that goroutine.
package postgres

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"go.uber.org/goleak"

	"github.com/duel/duel/internal/testkit"
)

// Server is a PostgreSQL with no tables.
type Server struct {
	programs, dir, password string
	port                    int
	running                 *process
}

// Start runs a server for one test, which may restart it.
func Start(t testing.TB) *Server {
	t.Helper()
	s := create(t)
	t.Cleanup(s.remove)
	return s
}

var shared struct {
	sync.Mutex
	server *Server
}

// Shared is one server for all the tests of a package, whose TestMain must call [StopShared] or
// [VerifyTestMain].
func Shared(t testing.TB) *Server {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		shared.server = create(t)
	}
	return shared.server
}

// StopShared removes the shared server, if any test started it.
func StopShared() {
	if shared.server != nil {
		shared.server.remove()
	}
}

// VerifyTestMain runs a package's tests, removes the shared server, and fails if a goroutine is left.
func VerifyTestMain(m *testing.M) { goleak.VerifyTestMain(stoppingShared{m}) }

type stoppingShared struct{ *testing.M }

func (m stoppingShared) Run() int {
	defer StopShared()
	return m.M.Run()
}

func create(t testing.TB) *Server {
	t.Helper()
	testkit.Heavy(t, "PostgreSQL")
	s := &Server{programs: findPrograms(t), password: rand.Text()}
	err := s.initialise()
	if err == nil {
		err = s.startOnFreePort()
	}
	if err != nil {
		s.remove()
		t.Fatal(err)
	}
	return s
}

// startOnFreePort tries again because another process may take the port before the server does.
func (s *Server) startOnFreePort() (err error) {
	for range 3 {
		s.port, err = freePort()
		if err == nil {
			err = s.start()
		}
		if err == nil {
			break
		}
	}
	return err
}

// findPrograms looks where Debian keeps them, and then on the path.
func findPrograms(t testing.TB) string {
	t.Helper()
	versions, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	slices.Reverse(versions)
	return filepath.Dir(testkit.Program(t, append(versions, "initdb")...))
}

// Database makes an empty database, and returns its address. That has a password in it.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text()[:12])
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.address("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "CREATE DATABASE "+name); err != nil {
		t.Fatal(err)
	}
	return s.address(name)
}

func (s *Server) address(database string) string {
	return fmt.Sprintf("postgres://duel:%s@127.0.0.1:%d/%s?sslmode=disable", s.password, s.port, database)
}

// Run runs one of PostgreSQL's client programs, such as psql or pg_dump, and returns what it printed.
func (s *Server) Run(t testing.TB, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(s.programs, program), args...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return output
}

// Crash stops the server without a checkpoint or a goodbye, so that its next start has to recover.
func (s *Server) Crash() {
	if s.running != nil {
		s.running.crash()
		s.running = nil
	}
}

// Restart crashes the server if it is running, and starts it again at the same address.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	s.Crash()
	if err := s.start(); err != nil {
		t.Fatal(err)
	}
}

func (s *Server) remove() {
	s.Crash()
	os.RemoveAll(s.dir)
}
