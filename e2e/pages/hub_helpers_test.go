package pages

import (
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

// hostileName would run, or break the page's policy, wherever it was taken for markup.
const hostileName = `<img src=x onerror=alert(1)>{x}`

// mate is a whole game that Red wins.
var mate = strings.Fields("b2b4 a6a5 h2e2 i6i5 e2e6 a9a8 b4e4")

// front is the hub's front page as another machine gets it.
func front(hub *testkit.Hub) string { return testkit.FromAfar("http://" + hub.Addr + "/") }

// arrive opens the front page as a new person, who types a name.
func arrive(t *testing.T, url string, device browser.Device, name string) *browser.Page {
	page := browser.Open(t, url, device)
	page.Wait(".challenges")
	page.Fill("[name=name]", name)
	return page
}

// paste runs a command that a page shows, as a new user of duel.
func paste(t *testing.T, command string, args ...string) *testkit.Process {
	t.Helper()
	words := strings.Fields(strings.Replace(command, testkit.InsecureHost, "127.0.0.1", 1))
	if words[0] != "duel" {
		t.Fatalf("the command is %q", command)
	}
	return testkit.Start(t, slices.Concat(words[1:], []string{"--ui", "json"}, args)...)
}

// move plays by two clicks, when it is the page's turn.
func move(page *browser.Page, iccs string) {
	page.Wait(".my-turn")
	page.Click(point(iccs[:2]))
	page.Click(point(iccs[2:]))
}

// playsRed waits for the game to begin, and tells which side the page has.
func playsRed(page *browser.Page) bool {
	page.Wait(".to-move")
	return len(page.Texts(".board[data-bottom=red]")) > 0
}

// signInOperator opens the operator's page, by a new link.
func signInOperator(t *testing.T, hub *testkit.Hub) *browser.Page {
	t.Helper()
	_, secret := hub.OperatorLink(t)
	page := browser.Open(t, front(hub)+"operator#"+secret, browser.Laptop)
	page.Click("[name=sign_in]")
	return page
}
