package terminal_test

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
)

func openLobby(t *testing.T, hub *testkit.Hub, name string) *term.Terminal {
	t.Helper()
	m := term.Duel(t, term.Options{Env: []string{"DUEL_HUB=" + hub.URL}}, "--name", name)
	open(m, "More", "Hub")
	m.Wait("Find an opponent")
	return m
}

func TestAHubsAddressIsKeptOnceItHasAnswered(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--name", "Chess club")
	opts := term.Options{Home: t.TempDir()}
	m := openMenu(t, opts)
	open(m, "More", "Hub")
	fill(m, "Hub's address", hub.URL+"/elsewhere"+term.Enter)
	m.Wait("is not a duel hub")
	m.Type(term.CtrlU, hub.Addr, term.Enter)
	m.Wait("Chess club", "Open challenges: none just now")

	term.Duel(t, opts, "lobby").Wait("duel xiangqi pair --hub " + hub.URL)
	again := openMenu(t, opts)
	open(again, "More", "Hub")
	again.ClickText("Chess club")
	again.ClickText("Use no hub")
	again.WaitGone("Use no hub")
	last := openMenu(t, opts)
	open(last, "More", "Hub")
	last.Wait("None is built in")

	hub.Kill()
	m.Wait("No hub answers")
	hub.Restart(t)
	m.Wait("Find an opponent")
}

func TestAChallengeIsTakenAndWatchedFromTheLobby(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := openLobby(t, hub, "Ann")
	bob := openLobby(t, hub, "Bob")
	cat := openLobby(t, hub, "Cat")
	ann.ClickText("Post a challenge")
	ann.ClickText("○ 3+2")
	ann.Type(term.Enter)
	bob.Match(`Xiangqi +Ann +3\+2`)
	bob.ClickText("3+2")
	ann.Wait("Who takes Red")
	ann.Type(term.Enter)
	ann.Wait("Your turn")
	cat.ClickText(cat.Match(`Ann \S+ Bob`)[0])
	board{Terminal: ann}.play("h2e2")
	bob.Wait("h2e2")
	cat.Wait("h2e2")
}

func TestAPrivateRoomIsEnteredByItsCode(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := openLobby(t, hub, "Ann")
	bob := openLobby(t, hub, "Bob")
	ann.ClickText("Invite a friend")
	ann.ClickText("○ Tetris")
	ann.Type(term.Enter)
	bob.ClickText("Enter a code")
	bob.Type("AAA-BBB-CCC", term.Enter)
	bob.Wait("No room on this hub has that code")
	bob.Type(term.CtrlU, ann.Match(`--code\s+(HUB-\S{11})`)[1], term.Enter)
	bob.Wait("Ann", "Versus")
}

func TestAHubsInviteCanBePastedWithNoHubSet(t *testing.T) {
	t.Parallel()
	ann := testkit.Start(t, "tetris", "host", "--hub", testkit.StartHub(t).URL, "--ui", "json", "--name", "Ann")
	bob := openMenu(t, term.Options{})
	bob.Paste(ann.Expect("listening").Text("url"))
	bob.Wait("Ann", "Versus")
}

func TestTheAddressBesideAHubsCodeIsTheHubs(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := testkit.Start(t, "tetris", "host", "--hub", hub.URL, "--ui", "json", "--name", "Ann")
	bob := openMenu(t, term.Options{})
	open(bob, "Join a friend", "Options")
	fill(bob, "Remote address", hub.Addr)
	fill(bob, "Code", ann.Expect("listening").Text("code")+term.Enter)
	bob.Wait("Ann", "Versus")
}

func TestAPairedGameEndsOnTheLeaderboardAndAmongTheFinished(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := testkit.Start(t, "xiangqi", "pair", "--hub", hub.URL, "--ui", "json", "--name", "Ann")
	bob := openLobby(t, hub, "Bob")
	bob.Match(`Xiangqi +1 waiting +10\+5`)
	bob.ClickText("Find an opponent")
	bob.Wait("3+2", "5+3", "● 10+5", "20+10") // as on the front page
	bob.Type(term.Enter)
	annIsRed := ann.Want("start", "opponent", "Bob").Text("side") == "red"
	for ply, move := range []string{"h2e2", "h9g7"} {
		if annIsRed == (ply == 0) {
			ann.Send(move)
		} else {
			bob.Wait("Your turn")
			board{Terminal: bob}.play(move)
		}
		ann.Want("move", "move", move)
	}
	ann.Send("resign")
	ann.Expect("end")
	bob.Wait("resign")
	bob.Type(term.CtrlC)
	bob.ClickText("Leaderboard")
	bob.Match(`Bob +1[5-9]\d\d\? +1 played`)
	bob.Type(term.Esc)
	bob.ClickText("Finished games")
	bob.ClickText("Bob won")
	bob.Wait("h9g7", "Analyse")
	bob.Type("q")
	bob.Wait("Bob won")
}

func TestTheLobbyAsksForAJoinCode(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--join-code", "room twelve")
	m := openMenu(t, term.Options{})
	open(m, "More", "Hub")
	fill(m, "Hub's address", hub.URL+term.Enter)
	m.Wait("Join code")
	m.Type("room eleven", term.Enter)
	m.Wait("That code is wrong")
	m.Type(term.CtrlU, "room twelve", term.Enter)
	m.Wait("Find an opponent")
}
