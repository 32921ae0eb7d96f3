package systems

import (
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
)

// openConsole runs a command in Wine's console, on a terminal.
func openConsole(t testing.TB, cmd *exec.Cmd, env ...string) *term.Terminal {
	return term.Run(t, term.Options{Cols: 120, Rows: 30, Env: append(env, "LC_ALL=C.UTF-8")}, cmd)
}

// commandUnder prepares a run of a program by a parent with the given name.
func (w wine) commandUnder(t testing.TB, parent, home, program string, args ...string) *exec.Cmd {
	parent = w.builds.program(t, parent, "./e2e/systems/testdata/parent")
	return w.windowsCommand(t, home, w.path(parent), append([]string{program}, args...)...)
}

// typeLine waits until the console reads. Until then the terminal would turn Enter into another key.
func typeLine(t *testing.T, console *term.Terminal, line string) {
	t.Helper()
	if !testkit.Eventually(func() bool { return slices.Contains(console.Changed(), "raw input") }) {
		t.Fatalf("nothing is reading:\n%s", console.Screen())
	}
	console.Type(line, term.Enter)
}

// typeAtPrompt runs duel as a person does from a shell. This build has testdata/draw_windows.go in it.
func (w wine) typeAtPrompt(t testing.TB, home string, args ...string) *term.Terminal {
	overlay := overlayWith(t, "draw_windows.go", "internal/term/tui/draw_windows.go")
	program := w.builds.program(t, "duel-drawing.exe", overlay, "./cmd/duel")
	cmd := w.commandUnder(t, "shell.exe", home, w.path(program), args...)
	cmd.Env = append(cmd.Env, "SSH_TTY=1") // duel then plays in the terminal, and not in a browser.
	cmd.Args = append([]string{"sh", "-c", `DUEL_TEST_TTY=$(tty) exec "$@"`, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/bin/sh"
	// Wine's console would take the terminal's answers to tcell's questions for keys.
	return openConsole(t, cmd, "NO_COLOR=1", "TCELL_NEGOTIATE=disable", "TCELL_KEYBOARD_PROTOCOL=win32")
}

func wantExit(t *testing.T, console *term.Terminal, want int) {
	t.Helper()
	if status := console.Exit(); status != want {
		t.Errorf("the exit status is %d, want %d:\n%s", status, want, console.Screen())
	}
}

func playXiangqiFromTheMenu(t *testing.T, windows wine, peer linux) {
	host := enter(newUser(t, peer), "xiangqi", "host", "--listen", anyPort, "--name", "胡荣华")
	console := windows.typeAtPrompt(t, newUser(t, windows).home)
	console.Wait("F1 Help")
	typeLine(t, console, host.Expect("listening").Text("url"))
	console.Wait("胡荣华", "將")

	host.Send("h2e2")
	host.Expect("move")
	console.Wait("h2e2")
	typeLine(t, console, "马８进７")
	host.Want("move", "move", "h9g7")

	console.Type(term.CtrlC)
	host.Expect("end")
	wantExit(t, console, 0)
}

func playTetrisInTheConsole(t *testing.T, windows wine, peer linux) {
	host := enter(newUser(t, peer), "tetris", "host", "--listen", anyPort)
	u := newUser(t, windows)
	console := windows.typeAtPrompt(t, u.home, "tetris", "join", host.Expect("listening").Text("url"))
	console.Wait("Enter Ready")
	typeLine(t, console, "")
	host.Expect("start")
	console.Wait("::") // The first piece has its ghost.
	console.Type(strings.Repeat(" "+term.Down, 14))
	host.Want("end", "winner", "host", "reason", "top-out")

	console.Type(term.CtrlC)
	wantExit(t, console, 0)
	u.onlyFile("replays/*")
}

// joinInConsole plays the opening in the text interface, where Ctrl-C is a signal and not a key.
func joinInConsole(t *testing.T, windows wine, peer linux) (host player, guest user, console *term.Terminal) {
	host = enter(newUser(t, peer), "xiangqi", "host", "--listen", anyPort, "--name", "胡荣华")
	guest = newUser(t, windows)
	url := host.Expect("listening").Text("url")
	console = openConsole(t, windows.command(t, "duel", guest.home, "xiangqi", "join", url, "--ui", "text"))
	host.Expect("start")
	host.Send("h2e2")
	host.Expect("move")
	console.Wait("胡荣华", "h2 to e2")
	typeLine(t, console, "马８进７")
	host.Want("move", "move", "h9g7")
	return host, guest, console
}

func sayGoodbyeAtCtrlC(t *testing.T, windows wine, peer linux) {
	host, guest, console := joinInConsole(t, windows, peer)
	console.Type(term.CtrlC)
	host.Expect("end")
	wantExit(t, console, 0)
	guest.onlyFile("xiangqi/games/*")
}

func resumeAfterTheWindowIsClosed(t *testing.T, windows wine, peer linux) {
	host, guest, console := joinInConsole(t, windows, peer)
	console.Signal(syscall.SIGHUP)
	host.Want("link", "state", "lost")
	enter(guest, "resume").Want("start", "ply", 2.0)
}
