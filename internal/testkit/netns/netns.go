// Package netns gives a test several machines on networks of its own, made of Linux network namespaces.
// Every switch and cable is created inside one of them, so nothing touches the network that this machine is on.
//
// [Machine.Do] runs its function on a goroutine of its own, and waits for it.
package netns

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
)

// Machine is a network namespace. It starts with loopback alone, and goes when the test ends.
type Machine struct {
	t     testing.TB
	name  string
	ports int
}

// New makes a machine, or skips the test where that cannot be done.
func New(t testing.TB) *Machine {
	t.Helper()
	testkit.Heavy(t, "network namespaces")
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		testkit.Missing(t, "root on Linux, to make network namespaces")
	}
	m := &Machine{t: t, name: fmt.Sprintf("duel-%d-%s", os.Getpid(), rand.Text()[:8])}
	ip := testkit.Program(t, "ip")
	if output, err := exec.Command(ip, "netns", "add", m.name).CombinedOutput(); err != nil {
		testkit.Missing(t, fmt.Sprintf("permission to make network namespaces (%v: %s)", err, output))
	}
	t.Cleanup(func() {
		if output, err := exec.Command(ip, "netns", "delete", m.name).CombinedOutput(); err != nil {
			t.Errorf("removing the namespace %s: %v\n%s", m.name, err, output)
		}
	})
	m.IP("link set lo up")
	// An IPv6 address is otherwise unusable for its first second or two.
	m.Set("net/ipv6/conf/default/accept_dad", "0")
	return m
}

// Enter changes a command that has not started so that it runs on the machine, with discovery on.
// The process keeps its ID, so signals reach it.
func (m *Machine) Enter(cmd *exec.Cmd) *exec.Cmd {
	m.t.Helper()
	cmd.Args = slices.Concat([]string{"ip", "netns", "exec", m.name, cmd.Path}, cmd.Args[1:])
	cmd.Path = testkit.Program(m.t, "ip")
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(pair string) bool { return pair == "DUEL_LAN=off" })
	return cmd
}

// EnterWithFile is [Machine.Enter] for a command that finds standIn in place of the file at path. Entering a machine
// gives a command mounts of its own, so no other process sees the change.
func (m *Machine) EnterWithFile(cmd *exec.Cmd, path, standIn string) *exec.Cmd {
	m.t.Helper()
	const script = `mount --bind "$1" "$2" && shift 2 && exec "$@"`
	cmd.Args = slices.Concat([]string{"sh", "-c", script, "sh", standIn, path, cmd.Path}, cmd.Args[1:])
	cmd.Path = testkit.Program(m.t, "sh")
	return m.Enter(cmd)
}

// Program prepares a run of any program on the machine. The end of the test ends the process.
func (m *Machine) Program(name string, args ...string) *exec.Cmd {
	m.t.Helper()
	return m.Enter(exec.CommandContext(m.t.Context(), testkit.Program(m.t, name), args...))
}

// Run runs a program to its end and returns its output. A failure fails the test.
func (m *Machine) Run(name string, args ...string) string {
	m.t.Helper()
	return m.output(m.Program(name, args...))
}

func (m *Machine) output(cmd *exec.Cmd) string {
	m.t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%v: %v\n%s", cmd.Args, err, output)
	}
	return string(output)
}

// Command is [testkit.Command] on the machine.
func (m *Machine) Command(home string, args ...string) *exec.Cmd {
	m.t.Helper()
	return m.Enter(testkit.Command(m.t, home, args...))
}

// Start is [testkit.Start] on the machine.
func (m *Machine) Start(args ...string) *testkit.Process {
	m.t.Helper()
	return testkit.StartCommand(m.t, m.Command(m.t.TempDir(), args...))
}

// Terminal is [term.Duel] on the machine.
func (m *Machine) Terminal(opts term.Options, args ...string) *term.Terminal {
	m.t.Helper()
	return term.Run(m.t, opts, m.Command(cmp.Or(opts.Home, m.t.TempDir()), args...))
}

// IP runs commands of the ip program, such as "route add default via 10.0.0.1".
func (m *Machine) IP(commands ...string) {
	m.t.Helper()
	cmd := exec.Command(testkit.Program(m.t, "ip"), "-netns", m.name, "-batch", "-")
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	m.output(cmd)
}

// Nft loads nftables rules.
func (m *Machine) Nft(rules string) {
	m.t.Helper()
	cmd := m.Program("nft", "-f", "-")
	cmd.Stdin = strings.NewReader(rules + "\n")
	m.output(cmd)
}

// Set changes one of the machine's network settings, such as "net/ipv4/ip_forward".
func (m *Machine) Set(setting, value string) {
	m.t.Helper()
	if !strings.HasPrefix(setting, "net/") {
		m.t.Fatalf("%s does not belong to a network namespace", setting)
	}
	var err error
	m.Do(func() { err = os.WriteFile("/proc/sys/"+setting, []byte(value), 0o600) })
	if err != nil {
		m.t.Fatal(err)
	}
}
