package review

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// xiangqi runs a command, and returns its exit status and all that it printed.
func xiangqi(t *testing.T, home string, args ...string) (int, string) {
	t.Helper()
	cmd := testkit.Command(t, home, append([]string{"xiangqi"}, args...)...)
	output, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(output)
}

func TestAPositionIsAnalysedByCommand(t *testing.T) {
	const blackMates = "3k4r/r8/9/9/9/9/9/9/9/4K4 b"
	home := t.TempDir()
	_, output := xiangqi(t, home, "analyze", "--fen", blackMates, "--lines", "5", "--depth", "6", "--json")
	var report struct {
		Depth int
		Lines []struct{ Mate int }
	}
	err := json.Unmarshal([]byte(output), &report)
	if err != nil || report.Depth != 6 || len(report.Lines) != 5 || report.Lines[0].Mate != -2 {
		t.Errorf("got %s, %v", output, err)
	}
	for _, args := range [][]string{
		{"--fen", blackMates, "game.pgn"}, {"--fen", blackMates, "--lines", "6"}, {"game.pgn", "--depth", "3"}, {},
	} {
		if status, output := xiangqi(t, home, append([]string{"analyze"}, args...)...); status != 2 {
			t.Errorf("%q exits with %d: %s", args, status, output)
		}
	}

	hosting := testkit.Command(t, home, "xiangqi", "host", "--listen", "127.0.0.1:0", "--ui", "json")
	host := testkit.StartCommand(t, hosting)
	host.Expect("listening")
	refused := testkit.Eventually(func() bool {
		status, output := xiangqi(t, home, "analyze", "--fen", blackMates, "--depth", "1")
		return status == 1 && strings.Contains(output, "in a match")
	})
	if !refused {
		t.Error("a position is analysed during the user's match")
	}
	review := testkit.Command(t, home, "xiangqi", "review", "--ui", "text")
	review.Stdin = strings.NewReader("h2e2\nanalyze\n")
	said, _ := review.CombinedOutput()
	testkit.WantText(t, string(said), "The coach is silent")
}

func TestAnEngineIsChosenOnceAndRemembered(t *testing.T) {
	const older = "version = 1\n\n[player]\nname = \"Lan\" # mine\n"
	engine := testkit.Program(t, "fairy-stockfish")
	home := t.TempDir()
	settings := filepath.Join(home, "settings.toml")
	if err := os.WriteFile(settings, []byte(older), 0o600); err != nil {
		t.Fatal(err)
	}
	analyse := []string{"analyze", "--fen", "4k4/9/9/9/9/9/9/9/R8/3K4R w", "--depth", "3"}
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"use-engine", engine, "--threads", "2", "--option", "move overhead=30"}, 0, "Move Overhead=30"},
		{[]string{"use-engine", "--option", "Move Overhead=-1"}, 1, "a number from 0"},
		{[]string{"use-engine", "./absent"}, 1, "absent"},
		{[]string{"use-engine", "--hash", "8"}, 0, "Threads: 2. Hash: 8 MiB"},
		{[]string{"use-engine", "--json"}, 0, `"options":["move overhead=30"]`},
		{analyse, 0, "Fairy-Stockfish"},
		{append(analyse, "--engine", "builtin"), 0, "duel, depth 3"},
		{[]string{"use-engine", "builtin"}, 0, "duel analyses"},
		{analyse, 0, "duel, depth 3"},
	} {
		if status, output := xiangqi(t, home, c.args...); status != c.status || !strings.Contains(output, c.says) {
			t.Errorf("%q exits with %d: %s", c.args, status, output)
		}
	}
	if saved, _ := os.ReadFile(settings); !strings.Contains(string(saved), "# mine") {
		t.Errorf("the settings have become:\n%s", saved)
	}
}
