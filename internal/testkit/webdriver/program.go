package webdriver

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// program is a browser, a driver or a display, with all the processes that it starts.
type program struct {
	log    string
	exited chan struct{}
}

// newHome makes a folder for a program's files. Unlike t.TempDir, it forgives a write by a process that is dying.
func newHome(t testing.TB) string {
	t.Helper()
	home, err := os.MkdirTemp("", "duel-browser") //nolint:usetesting // See above.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return home
}

// run starts a command, and ends it with the test. It gets nothing of the user's desktop or files.
func run(t testing.TB, home string, cmd *exec.Cmd) *program {
	t.Helper()
	log, err := os.Create(filepath.Join(home, filepath.Base(cmd.Path)+".log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	cmd.Env = append(cmd.Env, "HOME="+home, "TMPDIR="+home, "XDG_RUNTIME_DIR="+home)
	stop, err := startGroup(cmd)
	if err != nil {
		t.Fatal(err)
	}
	p := &program{log: log.Name(), exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		stop()
		<-p.exited
	})
	return p
}

// output is all that the program has written.
func (p *program) output() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

func (p *program) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// await waits for the program to write something, and returns the pattern's first group.
func (p *program) await(pattern *regexp.Regexp) (string, error) {
	testkit.Eventually(func() bool { return p.hasExited() || pattern.MatchString(p.output()) })
	match := pattern.FindStringSubmatch(p.output())
	if match == nil {
		return "", fmt.Errorf("%s lacks %q:\n%s", filepath.Base(p.log), pattern, p.output())
	}
	return match[1], nil
}
