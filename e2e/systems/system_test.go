package systems

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
)

// system runs duel and duel-hub as they are built for one kind of computer.
type system interface {
	// command prepares a run of a program with its files in home.
	command(t testing.TB, program, home string, args ...string) *exec.Cmd
	// path is the system's name for a path of this machine.
	path(local string) string
}

// check is a test that takes some system, and a Linux peer on the same network.
type check[S system] struct {
	name string
	run  func(t *testing.T, other S, peer linux)
}

// smokeChecks always run, and deepChecks with DUEL_DEEP.
var (
	smokeChecks = []check[system]{
		{"HostsXiangqi", func(t *testing.T, other system, peer linux) { playXiangqi(t, other, peer) }},
		{"JoinsTetris", func(t *testing.T, other system, peer linux) { playTetris(t, peer, other) }},
		{"ImportsFromChinesePaths", importFromChinesePaths},
	}
	deepChecks = []check[system]{
		{"JoinsXiangqi", func(t *testing.T, other system, peer linux) { playXiangqi(t, peer, other) }},
		{"HostsTetris", func(t *testing.T, other system, peer linux) { playTetris(t, other, peer) }},
		{"ResumesAsHost", resumeAsHost},
		{"ResumesAsGuest", resumeAsGuest},
		{"IsFoundByItsCode", beFoundByCode},
		{"SaysThatAPortIsBusy", sayThatAPortIsBusy},
		{"ConvertsAsLinuxDoes", convertAsLinuxDoes},
		{"ServesAHub", serveAHub},
	}
)

func TestWindows(t *testing.T) {
	t.Parallel()
	windows := startWine(t)
	runShared(t, windows, linux{windows.machine})
	if testkit.Deep() {
		runChecks(t, windowsChecks, windows, linux{windows.machine})
	}
}

func TestARM64(t *testing.T) {
	t.Parallel()
	arm := startQemu(t)
	runShared(t, arm, linux{arm.machine})
}

func runShared(t *testing.T, other system, peer linux) {
	runChecks(t, smokeChecks, other, peer)
	if testkit.Deep() {
		runChecks(t, deepChecks, other, peer)
	}
}

func runChecks[S system](t *testing.T, checks []check[S], other S, peer linux) {
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) { c.run(t, other, peer) })
	}
}

// linux is this machine's own build.
type linux struct{ machine *netns.Machine }

func (l linux) command(t testing.TB, program, home string, args ...string) *exec.Cmd {
	if program == "duel-hub" {
		return l.machine.Enter(testkit.HubCommand(t, home, args...))
	}
	return l.machine.Enter(testkit.Command(t, home, args...))
}

func (linux) path(local string) string { return local }

// qemu is Linux on arm64.
type qemu struct {
	machine  *netns.Machine
	emulator string
	builds   *builds
}

func startQemu(t testing.TB) qemu {
	testkit.Heavy(t, "qemu")
	return qemu{
		machine:  netns.New(t),
		emulator: testkit.Program(t, "qemu-aarch64"),
		builds:   &builds{dir: t.TempDir(), env: []string{"GOOS=linux", "GOARCH=arm64"}},
	}
}

func (q qemu) command(t testing.TB, program, home string, args ...string) *exec.Cmd {
	file := q.builds.program(t, program, "./cmd/"+program)
	cmd := exec.CommandContext(t.Context(), q.emulator, append([]string{file}, args...)...)
	cmd.Env = testkit.Env(home)
	return q.machine.Enter(cmd)
}

func (qemu) path(local string) string { return local }

// builds makes each program for one system when it is first needed.
type builds struct {
	dir string
	env []string
	// adapt, if it is set, changes each new file.
	adapt func(t testing.TB, file string)

	mu sync.Mutex
}

// program returns the path of the file with a name, which "go build" makes from the arguments.
func (b *builds) program(t testing.TB, name string, args ...string) string {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	file := filepath.Join(b.dir, name)
	if _, err := os.Stat(file); err == nil {
		return file
	}
	b.runGo(t, append([]string{"build", "-o", file}, args...)...)
	if b.adapt != nil {
		b.adapt(t, file)
	}
	return file
}

func (b *builds) runGo(t testing.TB, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = testkit.Root(t)
	cmd.Env = append(append(os.Environ(), "CGO_ENABLED=0"), b.env...)
	mustRun(t, cmd)
}

func mustRun(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, output)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// user is someone with files of their own on a system.
type user struct {
	t    *testing.T
	on   system
	home string
}

// newUser has a home whose name is Chinese, with a space and the signs that an address must escape.
func newUser(t *testing.T, on system) user {
	return user{t: t, on: on, home: filepath.Join(t.TempDir(), "许 银川 #1 100%")}
}

func (u user) start(args ...string) *testkit.Process {
	u.t.Helper()
	return testkit.StartCommand(u.t, u.on.command(u.t, "duel", u.home, args...))
}

// run waits for duel to succeed, and returns its output.
func (u user) run(args ...string) string {
	u.t.Helper()
	process := u.start(args...)
	process.WantExit(0)
	return process.Stdout()
}

// onlyFile returns the path of the one file in the user's home that fits a pattern.
func (u user) onlyFile(pattern string) string {
	u.t.Helper()
	files, _ := filepath.Glob(filepath.Join(u.home, pattern))
	if len(files) != 1 {
		u.t.Fatalf("want one file as %s, but there are %v", pattern, files)
	}
	return files[0]
}
