package systems

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

const (
	anyPort = "127.0.0.1:0"
	// Red wins with two cannons.
	opening, mate = "b2e2 a6a5 e2e6 a5a4", "h2h4 a4a3 h4e4"
)

// player is a user in a match.
type player struct {
	user
	*testkit.Process
}

func enter(u user, args ...string) player {
	u.t.Helper()
	return player{u, u.start(append(args, "--ui", "json")...)}
}

// meet starts a match. The names are Chinese, to cross each command line and the wire.
func meet(t *testing.T, game string, hostOn, guestOn system, hostArgs ...string) (host, guest player) {
	t.Helper()
	hostArgs = append([]string{game, "host", "--listen", anyPort, "--name", "胡荣华"}, hostArgs...)
	host = enter(newUser(t, hostOn), hostArgs...)
	guest = enter(newUser(t, guestOn), game, "join", host.Expect("listening").Text("url"), "--name", "杨官璘")
	host.Want("start", "opponent", "杨官璘")
	guest.Want("start", "opponent", "胡荣华")
	return host, guest
}

func play(first, second player, moves string) {
	first.t.Helper()
	for move := range strings.FieldsSeq(moves) {
		first.Send(move)
		mine := first.Want("move", "move", move)
		second.Want("move", "move", move, "fen", mine["fen"])
		first, second = second, first
	}
}

// wantEnd waits for the end of the match, and returns the file that it is saved in.
func (p player) wantEnd(pattern string, fields ...any) string {
	p.t.Helper()
	named := p.Want("end", fields...).Text("file")
	p.WantExit(0)
	file := p.onlyFile(pattern)
	if named != p.on.path(file) {
		p.t.Errorf("the game is said to be in %s, and is in %s", named, p.on.path(file))
	}
	return file
}

func playMate(red, black player) {
	red.t.Helper()
	play(red, black, mate)
	for _, p := range []player{red, black} {
		file := p.wantEnd("xiangqi/games/*", "result", "1-0", "reason", "checkmate")
		testkit.WantText(p.t, testkit.ReadFile(p.t, file), "胡荣华", "杨官璘", "1-0")
		if left, _ := filepath.Glob(filepath.Join(p.home, "xiangqi/unfinished/*")); len(left) > 0 {
			p.t.Errorf("the finished match has left %v", left)
		}
	}
}

func playXiangqi(t *testing.T, hostOn, guestOn system) {
	host, guest := meet(t, "xiangqi", hostOn, guestOn)
	play(host, guest, opening)
	playMate(host, guest)
}

// playTetris also has each side check the replay that the other has saved.
func playTetris(t *testing.T, hostOn, guestOn system) {
	host, guest := meet(t, "tetris", hostOn, guestOn)
	hosts, guests := topOut(host, guest)
	testkit.WantText(t, host.run("tetris", "replay", hostOn.path(guests), "--ui", "json"), `"top-out"`)
	testkit.WantText(t, guest.run("tetris", "replay", guestOn.path(hosts), "--ui", "json"), `"top-out"`)
}

func topOut(host, guest player) (hostsReplay, guestsReplay string) {
	host.t.Helper()
	guest.Send(strings.Fields(strings.Repeat("drop ", 30))...)
	result := []any{"winner", "host", "reason", "top-out"}
	return host.wantEnd("replays/*", result...), guest.wantEnd("replays/*", result...)
}

func resumeAsHost(t *testing.T, other system, peer linux) {
	host, guest := meet(t, "xiangqi", other, peer)
	play(host, guest, opening)
	playMate(killAndResume(host, guest), guest)
}

func resumeAsGuest(t *testing.T, other system, peer linux) {
	host, guest := meet(t, "xiangqi", peer, other)
	play(host, guest, opening)
	playMate(host, killAndResume(guest, host))
}

// killAndResume first sees that the match's lock keeps a second duel out, but lets it list the match.
func killAndResume(p, opponent player) player {
	p.t.Helper()
	enter(p.user, "resume").WantExit(1, "another")
	testkit.WantText(p.t, p.run("games"), "胡荣华", "杨官璘")

	p.Kill()
	opponent.Want("link", "state", "lost")
	p = enter(p.user, "resume")
	p.Want("start", "ply", 4.0)
	opponent.Want("link", "state", "restored")
	return p
}

// findByCode is not for qemu 7, which cannot choose the interface for multicast.
func findByCode(t *testing.T, windows wine, peer linux) { joinByCode(t, peer, windows) }

func beFoundByCode(t *testing.T, other system, peer linux) { joinByCode(t, other, peer) }

// joinByCode takes multicast, and a host that listens on all addresses.
func joinByCode(t *testing.T, hostOn, guestOn system) {
	host := enter(newUser(t, hostOn), "tetris", "host")
	guest := enter(newUser(t, guestOn), "join", host.Expect("listening").Text("code"))
	guest.Expect("start")
	topOut(host, guest)
}

func sayThatAPortIsBusy(t *testing.T, other system, _ linux) {
	for _, game := range []string{"xiangqi", "tetris"} {
		taken := enter(newUser(t, other), game, "host", "--listen", anyPort).Expect("listening").Text("addr")
		enter(newUser(t, other), game, "host", "--listen", taken).WantExit(1, "in use")
	}
}
