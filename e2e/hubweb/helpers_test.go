package hubweb

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func TestMain(m *testing.M) {
	defer browser.Share()()
	m.Run()
}

// hostileName would run, or break the page's policy, wherever it was taken for markup.
const hostileName = `<img src=x onerror=alert(1)>{x}`

// mate is a whole game that Red wins.
var mate = strings.Fields("b2b4 a6a5 h2e2 i6i5 e2e6 a9a8 b4e4")

// front is the hub's front page as another machine gets it: plain HTTP, and no secure context.
func front(hub *testkit.Hub) string {
	return "http://" + strings.Replace(hub.Addr, "127.0.0.1", browser.InsecureHost, 1) + "/"
}

// arrive opens the front page as a new person, who types a name.
func arrive(chromium *browser.Browser, url string, device browser.Device, name string) *browser.Page {
	page := chromium.Open(url, device)
	page.Wait(".challenges")
	page.Fill("[name=name]", name)
	return page
}

// paste runs a command that a page shows, as a new user of duel.
func paste(t *testing.T, command string, args ...string) *testkit.Process {
	t.Helper()
	words := strings.Fields(strings.Replace(command, browser.InsecureHost, "127.0.0.1", 1))
	if words[0] != "duel" {
		t.Fatalf("the command is %q", command)
	}
	return testkit.Start(t, slices.Concat(words[1:], []string{"--ui", "json"}, args)...)
}

func move(page *browser.Page, iccs string) {
	page.Wait(".my-turn")
	page.Click("[data-point=" + iccs[:2] + "]")
	page.Click("[data-point=" + iccs[2:] + "]")
}

func waitPlies(page *browser.Page, count int) {
	page.Until(fmt.Sprintf("document.querySelectorAll('.moves li button').length === %d", count))
}

// playsRed waits for the game to begin, and tells which side the page has.
func playsRed(page *browser.Page) bool {
	page.Wait(".to-move")
	return len(page.Texts(".board[data-bottom=red]")) > 0
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// audit checks a page with axe-core, and that nothing on it is too wide for the screen.
func audit(t *testing.T, page *browser.Page, what string) {
	t.Helper()
	for _, finding := range page.Audit() {
		t.Errorf("axe-core on %s: %s", what, finding)
	}
	if browser.Eval[bool](page, "document.documentElement.scrollWidth > visualViewport.width * visualViewport.scale + 1") {
		t.Errorf("%s is wider than the screen", what)
	}
	if browser.Eval[bool](page, `/\b(front|page|well|link)\.[a-z_]+\b/.test(document.body.innerText)`) {
		t.Errorf("%s shows a key in place of its words", what)
	}
}
