package review

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func TestLibraryCommands(t *testing.T) {
	t.Parallel()
	home, dir := t.TempDir(), t.TempDir()
	run := func(status int, args ...string) (stdout, stderr string) {
		t.Helper()
		duel := testkit.StartCommand(t, testkit.Command(t, home, append([]string{"xiangqi"}, args...)...))
		duel.WantExit(status)
		return duel.Stdout(), duel.Stderr()
	}
	want := func(output string, args ...string) {
		t.Helper()
		if got, _ := run(0, args...); got != output {
			t.Errorf("%v prints\n%s\nwant\n%s", args, got, output)
		}
	}
	game := testkit.WriteFile(t, dir, "game.pgn", annotated)
	testkit.WriteFile(t, dir, "more.pgn", collection(2))
	want(`{"added":3,"duplicates":1,"refused":0}`+"\n", "library", "add", dir, game)
	stdout, stderr := run(1, "library", "add", testkit.WriteFile(t, t.TempDir(), "old.pgn", finnish))
	testkit.WantText(t, stdout+stderr, `"refused":1`, "old.pgn", "--encoding")

	want(`{"games":3,"moves":[{"move":"h9g7","games":3,"red":1,"draws":0,"black":0}]}`+"\n",
		"library", "explore", "炮二平五")
	converted, _ := run(0, "convert", game, "--to", "json")
	want(converted, "library", "find", "central", "--moves", "b2e2 b9c7", "--ecco", "B", "--to", "json")
	run(2, "library", "find", "--year", "soon")
	run(1, "library", "explore", "h2h1", "h1h0")

	for _, format := range []string{"xqf", "dhtmlxq"} {
		out := filepath.Join(t.TempDir(), "games.zip")
		run(0, "library", "find", "--to", format, "--out", out)
		run(1, "library", "find", "--to", format, "--out", out)
		want(`{"added":0,"duplicates":3,"refused":0}`+"\n", "library", "add", out)
	}
	out := t.TempDir()
	run(0, "convert", dir, "--to", "xqf", "--out", out)
	if files, _ := os.ReadDir(out); len(files) != 3 {
		t.Errorf("converting three games to XQF writes %v", files)
	}

	run(0, "library", "delete", "1")
	want("", "library", "find", "mei")
	run(0, "library", "restore", "1")
	if listed, _ := run(0, "library", "find", "mei"); !strings.HasPrefix(listed, "1  Mei vs Quang") {
		t.Errorf("the list is %q", listed)
	}
}

func TestAMatchLeavesTheLibraryClosedAndAppearsInIt(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	args := []string{"xiangqi", "play", "--hotseat", "--ui", "json", "--fen", ending}
	match := testkit.StartCommand(t, testkit.Command(t, home, args...))
	match.Expect("start")
	match.Send("a0a9")
	match.WantExit(0)
	if made, _ := filepath.Glob(filepath.Join(home, "xiangqi", "library*")); len(made) > 0 {
		t.Errorf("the match has made %v", made)
	}
	found, err := testkit.Command(t, home, "xiangqi", "library", "find", "--played", "--to", "json").Output()
	if err != nil || !strings.Contains(string(found), `"moves":["a0a9"]`) {
		t.Errorf("the library has %s: %v", found, err)
	}
}

func TestAReviewOfSeveralFilesOpensThemInTheLibrary(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	game := testkit.WriteFile(t, dir, "game.pgn", annotated)
	more := testkit.WriteFile(t, dir, "more.pgn", collection(2))
	unreadable := testkit.WriteFile(t, t.TempDir(), "old.pgn", finnish)
	archive := filepath.Join(t.TempDir(), "games.zip")
	source := t.TempDir()
	script(t, source, "library", "add", dir).WantExit(0)
	script(t, source, "library", "find", "--to", "xqf", "--out", archive).WantExit(0)

	for _, paths := range [][]string{{dir}, {archive}, {game, more, unreadable}} {
		duel := script(t, t.TempDir(), append([]string{"review", "--ui", "json"}, paths...)...)
		duel.Send("library", "quit")
		duel.WantExit(0)
		testkit.WantText(t, duel.Stdout(), `"total":3`)
		testkit.WantText(t, duel.Stderr(), "added 3")
	}
	script(t, t.TempDir(), "review", "--ui", "json", t.TempDir()).WantExit(1)
	script(t, t.TempDir(), "review", "--ui", "json", "--analyze", dir).WantExit(2)
}
