package systems

import (
	"path/filepath"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// serveAHub plays one game across a crash of the hub and its restoring from a backup, and then plays Tetris there.
func serveAHub(t *testing.T, other system, peer linux) {
	home := newUser(t, other).home
	start := func(args ...string) *testkit.Process {
		return testkit.StartCommand(t, other.command(t, "duel-hub", home, args...))
	}
	hub := start("--listen", anyPort)
	listening := hub.Expect("listening")
	addr, url := listening.Text("addr"), listening.Text("url")
	start("--listen", anyPort).WantExit(1, "another hub")

	red, black := meet(t, "xiangqi", peer, other, "--hub", url)
	restart := func(args ...string) {
		hub.Kill()
		red.Want("link", "state", "lost")
		black.Want("link", "state", "lost")
		hub = start(append(args, "--listen", addr)...)
		red.Want("link", "state", "restored")
		black.Want("link", "state", "restored")
	}
	play(red, black, "b2e2 a6a5")
	restart()
	play(red, black, "e2e6 a5a4")

	backup := other.path(filepath.Join(home, "备份.db"))
	start("backup", backup).WantExit(0)
	restart("--database", backup)
	playMate(red, black)

	host := enter(newUser(t, other), "tetris", "host", "--hub", url, "--name", "Ann")
	guest := enter(newUser(t, peer), "tetris", "join", host.Expect("listening").Text("url"), "--name", "Bo")
	guest.Expect("start")
	topOut(host, guest)
}
