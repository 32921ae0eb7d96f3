package systems

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// windowsChecks run with DUEL_DEEP.
var windowsChecks = []check[wine]{
	{"FindsAGameByItsCode", findByCode},
	{"KeepsFilesInAppData", keepFilesInAppData},
	{"SpeaksTheDisplayLanguage", speakTheDisplayLanguage},
	{"ExpandsWildcards", expandWildcards},
	{"StopsQuietlyAtAClosedPipe", stopQuietlyAtAClosedPipe},
	{"PlaysAnOutsideEngine", playAnOutsideEngine},
	{"PlaysXiangqiFromTheMenu", playXiangqiFromTheMenu},
	{"PlaysTetrisInTheConsole", playTetrisInTheConsole},
	{"SaysGoodbyeAtCtrlC", sayGoodbyeAtCtrlC},
	{"ResumesAfterItsWindowIsClosed", resumeAfterTheWindowIsClosed},
	{"OpensTheStartPageAtADoubleClick", openTheStartPage},
	{"KeepsAnErrorOnTheScreen", keepAnErrorOnTheScreen},
	{"PassesUnitTests", passUnitTests},
}

func keepFilesInAppData(t *testing.T, windows wine, _ linux) {
	cmd := windows.command(t, "duel", "", "xiangqi", "play", "--hotseat", "--ui", "json")
	cmd.Env = slices.DeleteFunc(cmd.Env, func(pair string) bool { return strings.HasPrefix(pair, "DUEL_HOME=") })
	p := testkit.StartCommand(t, cmd)
	p.Send(strings.Fields(opening + " " + mate)...)
	testkit.WantText(t, p.Expect("end").Text("file"), `C:\users\`, `\AppData\Local\duel\xiangqi\games\`)
	user{t: t, home: windows.prefix()}.onlyFile("drive_c/users/*/AppData/Local/duel/xiangqi/games/*.pgn")
}

func speakTheDisplayLanguage(t *testing.T, windows wine, _ linux) {
	cmd := windows.command(t, "duel", t.TempDir(), "xiangqi", "convert", "none.pgn", "--to", "pgn")
	cmd.Env = append(cmd.Env, "LC_ALL=zh_TW.UTF-8") // Wine makes that its display language.
	testkit.StartCommand(t, cmd).WantExit(1, "無法")
}

func expandWildcards(t *testing.T, windows wine, _ linux) {
	u := newUser(t, windows)
	folder := windows.path(writeRecords(t))
	testkit.WantText(t, u.run("xiangqi", "convert", folder+`\*.pgn`, "--to", "pgn"), "胡荣华")
	testkit.WantText(t, u.run("xiangqi", "library", "add", folder+`\中炮?屏風馬.*`), `"added":1`)
	u.start("xiangqi", "convert", folder+`\*.xqf`, "--to", "pgn").WantExit(1, "*.xqf")

	// This is what a program gets when a quoted folder ends in a backslash.
	testkit.WantText(t, u.run("xiangqi", "convert", folder+`"`, "--to", "pgn"), "胡荣华")
}

func stopQuietlyAtAClosedPipe(t *testing.T, windows wine, _ linux) {
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	cmd := windows.command(t, "duel", t.TempDir(), "xiangqi", "convert", windows.path(writeRecords(t)), "--to", "pgn")
	var complaint strings.Builder
	cmd.Stdout, cmd.Stderr = writer, &complaint
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || complaint.Len() > 0 {
		t.Errorf("duel ended with %v, and said %q", err, &complaint)
	}
}

func playAnOutsideEngine(t *testing.T, windows wine, _ linux) {
	engine := filepath.Join(writeRecords(t), "duel-engine.exe")
	must(t, os.Link(windows.builds.program(t, "duel.exe", "./cmd/duel"), engine))
	p := enter(newUser(t, windows), "xiangqi", "play", "--engine", windows.path(engine))
	p.Send("h2e2")
	p.Want("move", "move", "h2e2")
	p.Want("move", "ply", 2.0)
	p.Send("resign")
	p.wantEnd("xiangqi/games/*", "result", "0-1")
}

// passUnitTests runs the packages that have code of their own for Windows.
func passUnitTests(t *testing.T, windows wine, _ linux) {
	for _, name := range []string{"sys/child", "sys/profile", "text/i18n"} {
		program := filepath.Join(t.TempDir(), "test.exe")
		overlay := overlayWith(t, "delete_windows.go", "internal/"+name+"/delete_test.go")
		windows.builds.runGo(t, "test", "-c", "-o", program, overlay, "-ldflags=-checklinkname=0", "./internal/"+name)
		cmd := windows.windowsCommand(t, t.TempDir(), windows.path(program), "-test.timeout=5m")
		cmd.Dir = filepath.Join(testkit.Root(t), "internal", name)
		mustRun(t, cmd)
	}
}
