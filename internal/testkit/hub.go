package testkit

import (
	"os/exec"
	"strings"
	"testing"
)

// Hub is a running duel-hub.
type Hub struct {
	*Process
	// Addr is the address that it listens on, and URL what to give to --hub.
	Addr, URL string
	// Home has its SQLite file, hub.db, unless it was given another database.
	Home string

	args []string
}

// HubBinary is [Binary] for duel-hub.
func HubBinary(t testing.TB) string {
	t.Helper()
	return buildProgram(t, "duel-hub")
}

// HubCommand prepares a run of duel-hub with its files in home. The end of the test ends the process.
func HubCommand(t testing.TB, home string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), HubBinary(t), args...)
	cmd.Env = Env(home)
	return cmd
}

// Operate runs one of the operator's commands to its end, and checks its exit status.
func Operate(t testing.TB, home string, wantStatus int, args ...string) *Process {
	t.Helper()
	command := StartCommand(t, HubCommand(t, home, args...))
	command.WantExit(wantStatus)
	return command
}

// StartHub runs a new hub on a free port of loopback, and waits until it answers.
func StartHub(t testing.TB, args ...string) *Hub {
	t.Helper()
	return startHub(t, t.TempDir(), "127.0.0.1:0", args)
}

// Restart kills the hub if it is still running, and starts another with the same files, flags and port.
func (h *Hub) Restart(t testing.TB) *Hub {
	t.Helper()
	h.Kill()
	return startHub(t, h.Home, h.Addr, h.args)
}

// OperatorLink has "duel-hub operator" make a link that signs a browser in. The secret is what follows its "#".
func (h *Hub) OperatorLink(t testing.TB, args ...string) (page, secret string) {
	t.Helper()
	command := Operate(t, h.Home, 0, append([]string{"operator"}, args...)...)
	page, secret, _ = strings.Cut(strings.TrimSpace(command.Stdout()), "#")
	return page, secret
}

func startHub(t testing.TB, home, listen string, args []string) *Hub {
	t.Helper()
	process := StartCommand(t, HubCommand(t, home, append([]string{"--listen", listen}, args...)...))
	listening := process.Expect("listening")
	return &Hub{Process: process, Addr: listening.Text("addr"), URL: listening.Text("url"), Home: home, args: args}
}
