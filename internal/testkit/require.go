// Package testkit holds what the tests of several packages need: outside data and real processes.
//
// Each [Process] has a goroutine that waits for its exit, and the test's clean-up waits for that. Each of its two
// outputs has a lock. Another keeps parallel tests from building a program twice.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Timeout bounds a wait for something that should happen at once, with room for a loaded machine.
const Timeout = 60 * time.Second

// Missing skips a test that this machine cannot run, or fails it where DUEL_REQUIRE_ALL is set.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("DUEL_REQUIRE_ALL") != "" {
		t.Fatalf("this test needs %s, and DUEL_REQUIRE_ALL is set", what)
	}
	t.Skipf("this test needs %s", what)
}

// Program returns the path of the first of the programs that is installed. With none, it is [Missing].
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		// Debian leaves the sbin folders off a user's PATH, and the games off root's.
		for _, dir := range []string{"", "/usr/sbin/", "/sbin/", "/usr/games/"} {
			if path, err := exec.LookPath(dir + name); err == nil {
				return path
			}
		}
	}
	Missing(t, "the program "+strings.Join(names, " or "))
	return ""
}

// Heavy leaves a test out of the quick ones, which "go test -short" runs, because of what it starts.
func Heavy(t testing.TB, what string) {
	t.Helper()
	if testing.Short() {
		t.Skipf("the quick tests do not start %s", what)
	}
}

// Deep reports whether DUEL_DEEP asks for the long runs.
func Deep() bool { return os.Getenv("DUEL_DEEP") != "" }

// Cases is how many seeded cases a simulation runs: the usual number, the first quarter of those in
// the quick tests, or the deep number.
func Cases(usual, deep int) int {
	switch {
	case Deep():
		return deep
	case testing.Short():
		return (usual + 3) / 4
	}
	return usual
}

// Root is the folder of the module's go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the tests are not running inside the module")
	return ""
}

// Data returns the path of an outside test file, such as "xiangqi/perft.tsv".
func Data(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("DUEL_TESTDATA")
	switch dir {
	case "":
		dir = filepath.Join(Root(t), "..", "shared", "data")
	case "none":
		t.Skip("DUEL_TESTDATA says that there is no outside data")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the outside data file "+name+" (DUEL_TESTDATA names its folder)")
	}
	return path
}

// Table reads an outside tab-separated file, a map a row, by the names in its header.
func Table(t testing.TB, name string) []map[string]string {
	t.Helper()
	text, err := os.ReadFile(Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, value := range strings.SplitN(line, "\t", len(header)) {
			row[header[i]] = value
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", name)
	}
	return rows
}

// Eventually waits until the condition holds, and reports whether it did within [Timeout].
func Eventually(condition func() bool) bool {
	// Checking less often as the wait grows leaves the processor to whatever is waited for.
	const shortest, longest = 5 * time.Millisecond, 50 * time.Millisecond
	began := time.Now()
	for time.Since(began) < Timeout {
		if condition() {
			return true
		}
		time.Sleep(min(shortest+time.Since(began)/4, longest))
	}
	return false
}
