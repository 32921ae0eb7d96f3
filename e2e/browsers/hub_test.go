package browsers

import (
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/webdriver"
)

func front(hub *testkit.Hub) string { return testkit.FromAfar("http://" + hub.Addr + "/") }

// paste runs the command that a page shows, as a new user of duel.
func paste(t *testing.T, page *webdriver.Page, name string) *testkit.Process {
	t.Helper()
	const verb = " join --hub "
	page.WaitText(".copy-field code", verb)
	texts := page.Texts(".copy-field code")
	command := texts[slices.IndexFunc(texts, func(text string) bool { return strings.Contains(text, verb) })]
	command = strings.Replace(command, testkit.InsecureHost, "127.0.0.1", 1)
	return testkit.Start(t, append(strings.Fields(command)[1:], "--name", name, "--ui", "json")...)
}

func TestAHubsPlayerInvitesPlaysAndPractises(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		hub := testkit.StartHub(t)
		page := open(front(hub))
		page.Wait(".challenges")
		page.Fill("[name=name]", "Mei")
		look(t, page, "front")
		page.Click("[name=invite]")
		page.Wait(".qr")
		look(t, page, "room")

		// Plain HTTP has no navigator.clipboard.
		page.Click(".copy-field button")
		if got, want := page.Clipboard(), page.Texts(".copy-field code")[0]; got != want {
			t.Errorf("the clipboard has %q, want %q", got, want)
		}
		friend := paste(t, page, "Quang")
		page.Click("[name=me]")
		page.Wait(".my-turn")
		drag(page, "h2e2")
		friend.Want("move", "move", "h2e2")
		friend.Send("h9g7", "resign")
		page.Click("[name=review]")
		page.Wait(".tally")
		look(t, page, "recap")

		page.Go(front(hub))
		page.Click(".finished .won a")
		page.WaitText(".profile", "Mei")
		page.WaitText(".finished", "Quang")
		look(t, page, "player")

		page.Go(front(hub))
		page.Click(".offer-computer")
		page.Click("label:has([name=level][value='1'])")
		look(t, page, "practice")
		page.TabTo("[name=start]")
		page.Press(webdriver.Enter)
		page.Wait(".my-turn")
		tap(page, "h2e2")
		waitPlies(page, 2)
	})
}

func TestAHubsVisitorWatchesBothGamesAndPlaysTetris(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		hub := testkit.StartHub(t)
		page := open(front(hub))
		// begin starts a public match of two scripts, and has the page watch it.
		begin := func(game, hostName, guestName string, args ...string) *testkit.Process {
			onHub := []string{"--hub", hub.URL, "--ui", "json"}
			hosting := []string{game, "host", "--open", "--name", hostName}
			host := testkit.Start(t, slices.Concat(hosting, onHub, args)...)
			room := host.Expect("listening").Text("room")
			testkit.Start(t, append([]string{game, "join", "--room", room, "--name", guestName}, onHub...)...)
			host.Expect("start")
			page.Click(".live [name=watch]")
			return host
		}

		host := begin("xiangqi", "Lan", "Minh", "--first", "host")
		host.Send("h2e2")
		waitPlies(page, 1)
		look(t, page, "spectator")
		host.Send("resign")
		page.Wait(".result")
		page.Go(front(hub))
		page.WaitText(".finished", "Lan")

		host = begin("tetris", "Ann", "Quang")
		host.Send("hold", "drop", "left", "drop")
		page.Wait(".hold .blocks")
		look(t, page, "wells")
		loseAtTetris(host)
		page.WaitText(".notice", "Quang wins")

		page.Go(front(hub))
		page.Wait(".challenges")
		page.Fill("[name=name]", "Mei")
		page.Click("[name=invite_tetris]")
		friend := paste(t, page, "Bo")
		page.Click("[name=ready]")
		waitPhase(page, "playing")
		page.Press(" ")
		page.Until(`document.querySelector(".tally").dataset.pieces >= 1`)
		loseAtTetris(friend)
		page.WaitText(".sheet h2", "Mei wins")
	})
}

func TestAnOperatorRunsATournamentForABrowser(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		hub := testkit.StartHub(t)
		_, secret := hub.OperatorLink(t)
		teacher := open(front(hub) + "operator#" + secret)
		teacher.Click("[name=sign_in]")
		teacher.Click("label:has([value=tournaments])")
		teacher.Fill("[name=title]", "Spring Cup")
		look(t, teacher, "operator-tournaments")
		teacher.Press(webdriver.Enter)
		teacher.WaitText(".about h2", "Spring Cup")

		pupil := open(front(hub))
		pupil.Click(".tournaments a")
		pupil.Wait(".about")
		pupil.Fill("[name=name]", "Mei")
		pupil.Click("[name=enter]")
		pupil.Wait(".entered")
		rival := paste(t, teacher, "Bo")
		teacher.WaitText(".standings", "Bo")
		teacher.Click("[name=start]")
		rival.Expect("start")
		pupil.Wait(".my-turn")
		tap(pupil, "h2e2")
		rival.Want("move", "move", "h2e2")

		teacher.Go(front(hub) + "operator")
		teacher.Click("label:has([name=tab][value=boards])")
		teacher.WaitText(".tile", "Mei")
		look(t, teacher, "operator-boards")
		teacher.Click("label:has([name=tab][value=players])")
		teacher.WaitText(".members", "Mei")
		look(t, teacher, "operator-players")
		teacher.Click("label:has([name=tab][value=practice])")
		teacher.Wait(".collections")
		look(t, teacher, "operator-practice")

		rival.Send("resign")
		pupil.Click(".back-to-tournament a")
		pupil.Wait(".standings .you")
		look(t, pupil, "tournament")
	})
}
