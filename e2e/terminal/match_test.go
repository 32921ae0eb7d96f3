package terminal_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/duel/duel/internal/testkit/term"
)

func TestTwoTerminalsPlayToCheckmateAndThenARematch(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t)
	ann.Wait("Who takes Red")
	bob.Wait("Who takes Red")
	x, y := bob.Find("Toss a coin")
	bob.Click(x-7, y) // Ann's name is on the button before.
	for i, move := range []string{"b2e2", "h7e7", "e2e6", "e7e3", "h2h4", "a9a8", "h4e4"} {
		mover := []board{ann, bob}[i%2]
		mover.Wait("Your turn")
		if title := mover.Title(); !strings.Contains(title, "Your turn") {
			t.Errorf("the title is %q", title)
		}
		mover.drag(move[:2], move[2:])
		mover.Wait(move)
		mover.WaitGone("Your turn")
	}
	ann.Wait("You won", "heckmate")
	bob.Wait("You lost", "heckmate")

	bob.ClickText("Rematch")
	ann.Wait("Bob offers a rematch")
	ann.ClickText("Accept")
	bob.Wait("Your turn", "Score 1")
	bob.blackBelow = false
	bob.shows("e0", "帥")
}

func TestOffersPremoveAndChat(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, "--first", "host", "--time", "10+5")
	ann.Wait("Your turn", "10:00")
	bob.Wait("Ann's turn")
	bob.drag("h9", "g7")
	bob.Wait("Next you play h9g7")
	ann.play("h2e2")
	ann.Wait("h9g7", "Your turn")
	ann.Match(`\b9:5\d`)

	bob.Wait("Take back")
	bob.Type("u")
	ann.Wait("Bob asks to take back")
	ann.Type("y")
	bob.Wait("Your turn")
	bob.shows("h9", "馬")

	bob.Type("t", "quiet, 好棋 h2e2", term.Enter)
	ann.Wait("Bob: quiet, 好棋 h2e2")
	bob.play("b9c7")
	ann.Wait("b9c7")

	ann.Type("o", "y")
	bob.Wait("Ann offers a draw", "Decline")
	bob.Type("n")
	ann.Wait("Bob declined")
	bob.WaitGone("Ann offers")
	bob.Type("o", "y")
	ann.Wait("Bob offers a draw")
	ann.Type("y")
	bob.Wait("Score ½")
}

func TestStrayKeysDoNotEndAGame(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, "--first", "host")
	ann.Wait("Your turn")
	ann.Type("x2e2", term.Enter, "o2e2", term.Enter, "m", "y")
	ann.play("h2e2")
	bob.Wait("Your turn")
	bob.Type("x", "y")
	ann.Wait("No result")
}

func TestTheQuestionOnLeavingFollowsTheGame(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, "--first", "host")
	ann.Wait("Your turn")
	ann.play("h2e2")
	bob.Wait("Your turn")
	ann.Wait("1.  h2e2")
	ann.Type("q")
	ann.Wait("aborted")
	bob.play("h9g7")
	ann.Wait("can be resumed later")
}

func TestHostShowsAnInviteAndSpectatorsComeIn(t *testing.T) {
	t.Parallel()
	host := []string{"xiangqi", "host", "--ui", "terminal", "--listen", loopback, "--first", "host"}
	ann := board{Terminal: term.Duel(t, term.Options{}, host...)}
	whole(t, ann.Wait("Waiting for an opponent", "http://127.0.0.1:", "▄▄▄▄▄"))
	for _, mode := range ann.Changed() {
		if mode == "mouse" {
			t.Error("the invite cannot be selected, because the mouse is taken")
		}
	}
	term.Duel(t, term.Options{}, append(shownCommand(ann.Terminal, "xiangqi join"), "--ui", "terminal")...)
	ann.Wait("Your turn")
	ann.drag("h2", "e2")
	ann.Wait("h2e2")

	ann.Type("v")
	ann.Wait("Invite someone to watch")
	watch := append(shownCommand(ann.Terminal, "xiangqi watch"), "--ui", "terminal")
	cat := board{Terminal: term.Duel(t, term.Options{}, watch...)}
	screen := cat.Wait("h2e2", "1 watching")
	if strings.Contains(screen, "Abort") || strings.Contains(screen, "Move ›") {
		t.Errorf("a spectator is offered a player's keys:\n%s", screen)
	}
	ann.Type(term.Esc)
	ann.Wait("1 watching")
}

func TestOpponentIsToldHoweverAPlayerLeaves(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(board){
		"Q":       func(b board) { b.Type("q", "y") },
		"Ctrl-C":  func(b board) { b.Type(term.CtrlC) },
		"SIGTERM": func(b board) { b.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(b board) { b.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ann, bob := pair(t, "--first", "host")
			ann.Wait("Your turn")
			ann.play("h2e2")
			bob.Wait("Your turn")
			leave(bob)
			bob.Exit()
			ann.Wait("Bob has left")
		})
	}
}

func TestLostLinkIsShown(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, "--first", "host")
	ann.Wait("Your turn")
	bob.Signal(syscall.SIGKILL)
	ann.Wait("Waiting for Bob to reconnect", "Bob away")
}
