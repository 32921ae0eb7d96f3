package systems

import (
	"os"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
)

// doubleClick has a program named explorer.exe run duel or duel-hub in a console.
func (w wine) doubleClick(t *testing.T, program, home string, args ...string) *term.Terminal {
	cmd := w.commandUnder(t, "explorer.exe", home, w.exe(t, program), args...)
	return openConsole(t, cmd, "WINEDLLOVERRIDES=explorer.exe=n,b") // Wine would run its own.
}

func openTheStartPage(t *testing.T, windows wine, _ linux) {
	must(t, os.WriteFile(windows.openedFile(), nil, 0o600))
	wantOpened := func(want string) {
		t.Helper()
		var got []byte
		if !testkit.Eventually(func() bool {
			got, _ = os.ReadFile(windows.openedFile())
			return string(got) == want
		}) {
			t.Fatalf("the browser has opened %q, want %q", got, want)
		}
	}
	home := newUser(t, windows).home
	window := windows.doubleClick(t, "duel", home)
	window.Wait("Keep this window open")
	url := window.Match(`The start page is at (\S+)`)[1]
	wantOpened(url + "\n")

	// A browser's list of downloads is no Explorer, but it too leaves duel alone in a new console.
	second := openConsole(t, windows.command(t, "duel", home))
	second.Wait("already running")
	wantOpened(url + "\n" + url + "\n")
	wantExit(t, second, 0)

	window.Type(term.CtrlC)
	wantExit(t, window, 0)
}

func keepAnErrorOnTheScreen(t *testing.T, windows wine, _ linux) {
	for _, program := range []string{"duel", "duel-hub"} {
		// Explorer passes a file that is dropped on a program.
		window := windows.doubleClick(t, program, t.TempDir(), "棋谱.doc")
		window.Wait("棋谱.doc", "Press Enter to close this window.")
		typeLine(t, window, "")
		wantExit(t, window, 2)
	}
	wantExit(t, windows.typeAtPrompt(t, t.TempDir(), "nonsense"), 2)
}
