package review

import (
	"encoding/xml"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func script(t *testing.T, home string, args ...string) *testkit.Process {
	t.Helper()
	return testkit.StartCommand(t, testkit.Command(t, home, append([]string{"xiangqi"}, args...)...))
}

func TestEditsAreKeptAndTheSourceIsNeverReplaced(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	source := testkit.WriteFile(t, t.TempDir(), "game.pgn", annotated)
	svg := filepath.Join(home, "position.svg")
	duel := script(t, home, "review", source, "--ui", "json")
	duel.Expect("position")
	for _, step := range []struct{ command, event, field, want string }{
		{"next", "position", "move", "h2e2"},
		{"C8=5", "position", "comment", "Same-direction cannons."},
		{"promote", "position", "move", "h7e7"},
		{"delete", "refused", "reason", "Delete this move"},
		{"马八进七", "position", "move", "b0c2"},
		{"comment a {quiet} move", "position", "comment", "a {quiet} move"},
		{"b9b0", "refused", "reason", "horse"},
		{"new", "refused", "reason", "not saved"},
		{"save! " + source, "refused", "reason", "never replaced"},
		{"export " + svg, "notice", "text", svg},
		{"export " + svg, "refused", "reason", "exists"},
	} {
		duel.Send(step.command)
		testkit.WantText(t, duel.Expect(step.event).Text(step.field), step.want)
	}
	duel.CloseInput()
	if status := duel.Wait(); status != 0 || testkit.ReadFile(t, source) != annotated {
		t.Errorf("exit status %d, and the source is now:\n%s", status, testkit.ReadFile(t, source))
	}
	testkit.WantText(t, duel.Stderr(), "unsaved changes were kept")
	testkit.WantText(t, savedCopy(t, home), "1. 炮二平五 炮８平５", "(1... 马８进７ 2. 马二进三)", "a {quiet} move")

	var picture struct {
		Title  string     `xml:"title"`
		Pieces []struct{} `xml:"circle"`
	}
	err := xml.Unmarshal([]byte(testkit.ReadFile(t, svg)), &picture)
	if err != nil || len(picture.Pieces) != 32 || !strings.Contains(picture.Title, "1CN1C4") {
		t.Errorf("the picture has %d pieces and the title %q: %v", len(picture.Pieces), picture.Title, err)
	}
}

func TestDamagedRecordsOpenWithTheirFaultsNamed(t *testing.T) {
	t.Parallel()
	file := testkit.WriteFile(t, t.TempDir(),
		"bad.pgn", "[Red \"A\"]\n1. h2e2 h9h5 *\n\n[FEN \"4k4/9/9/9/9/9/9/9/9/K8 w\"]\n*\n")
	duel := script(t, t.TempDir(), "review", file, "--ui", "text")
	duel.Send("game 2", "done", "put a0", "put Kd0", "done", "d0d1", "game 3", "game! 3", "quit")
	duel.Wait()
	testkit.WantText(t, duel.Stdout(), "Game 1 of 2", "bad.pgn, line 2, game 1, move 1",
		"can never reach Red's file 9, rank 1", "Red general", "There is no game 3")
}

func TestAnalyzeMarksTheBlunderAndSavesTheBetterMove(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"own", "outside"} {
		t.Run(name, func(t *testing.T) {
			var analyst []string
			if name == "outside" {
				analyst = []string{"--engine", testkit.Program(t, "fairy-stockfish")}
			}
			home := t.TempDir()
			file := testkit.WriteFile(t, t.TempDir(), "game.pgn", missedMate)
			duel := script(t, home, append([]string{"analyze", file}, analyst...)...)
			duel.WantExit(0)
			testkit.WantText(t, duel.Stderr(), "3 of 3")
			testkit.WantText(t, duel.Stdout(), "1. R8-5??", "R9+9", "Red: inaccuracies 0, mistakes 0, blunders 1",
				"Black: inaccuracies 0, mistakes 0, blunders 0")
			// Black wins a chariot at once or after a check. Which an engine on a clock prefers depends on the machine.
			saved := savedCopy(t, home)
			punishment := "i3b3"
			if analyst != nil && strings.Contains(saved, "a0a9 i3i0") {
				punishment = "i3i0"
			}
			testkit.WantText(t, saved, "[%eval #1]", "车八退五 $4", "[%blunder a0a9 "+punishment+"]", "(1. 车九进九)")
		})
	}
}

func TestAnalyzeRefusesWithoutLosingOrLeavingAnything(t *testing.T) {
	t.Parallel()
	source := testkit.WriteFile(t, t.TempDir(), "game.pgn", missedMate)
	for want, args := range map[string][]string{
		".xqf":               {source, "--out", filepath.Join(t.TempDir(), "out.xqf")},
		"exists already":     {source, "--out", source},
		"There is no game 2": {source, "--game", "2"},
		"cannot be opened":   {source + ".missing"},
		"no-such-engine":     {source, "--engine", filepath.Join(t.TempDir(), "no-such-engine")},
	} {
		home := t.TempDir()
		duel := script(t, home, append([]string{"analyze"}, args...)...)
		status := duel.Wait()
		testkit.WantText(t, duel.Stderr(), want)
		left, _ := filepath.Glob(filepath.Join(home, "xiangqi", "games", "*"))
		if status != 1 || left != nil || testkit.ReadFile(t, source) != missedMate {
			t.Errorf("%q: exit status %d, and the files %q were left", args, status, left)
		}
	}
}

func TestACommentMayBeAsLongAsTheManualSays(t *testing.T) {
	t.Parallel()
	longest := strings.Repeat("𠮷", 10_000)
	duel := script(t, t.TempDir(), "review", "--ui", "json")
	duel.Expect("position")
	duel.Send("comment " + longest)
	if got := duel.Expect("position").Text("comment"); got != longest {
		t.Errorf("the comment has %d bytes of %d", len(got), len(longest))
	}
	duel.Send("comment x" + longest)
	testkit.WantText(t, duel.Expect("refused").Text("reason"), "10000 characters at most")
}

func TestTheEncodingIsNamedByAFlagOrByACommand(t *testing.T) {
	t.Parallel()
	file := testkit.WriteFile(t, t.TempDir(), "old.pgn", finnish)
	named := script(t, t.TempDir(), "review", file, "--encoding", "latin1", "--ui", "json")
	testkit.WantText(t, named.Expect("game").Text("title"), "Jääskeläinen")

	asked := script(t, t.TempDir(), "review", file, "--ui", "text")
	asked.Send("encoding", "encoding windows-1252", "quit")
	asked.WantExit(0)
	testkit.WantText(t, asked.Stdout(), "--encoding", "windows-1252: Jääskeläinen", "Jääskeläinen vs Black")

	script(t, t.TempDir(), "review", file, "--encoding", "klingon", "--ui", "json").WantExit(2)
}

func TestANewlineInANameIsPrintedAsAnEscape(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a name cannot hold a newline")
	}
	t.Parallel()
	source := testkit.WriteFile(t, t.TempDir(), "game.pgn", missedMate)
	odd := testkit.WriteFile(t, t.TempDir(), "two\nlines.txt", "no game")
	for _, args := range [][]string{
		{"xiangqi", "analyze", odd},
		{"xiangqi", "analyze", source, "--engine", odd},
		{"xiangqi", "review", "--ui", "text", odd},
		{"tetris", "play", "--ui", "json", "--against-tbp", "'" + odd + "'"},
	} {
		duel := testkit.StartCommand(t, testkit.Command(t, t.TempDir(), args...))
		duel.WantExit(1)
		testkit.WantText(t, duel.Stderr(), `two\nlines.txt`)
	}
}
