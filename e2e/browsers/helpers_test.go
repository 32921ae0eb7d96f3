package browsers

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/webdriver"
)

var browsers = []webdriver.Browser{webdriver.Firefox, webdriver.WebKit}

func needDeep(t *testing.T) {
	t.Helper()
	if !testkit.Deep() {
		t.Skip("this runs with DUEL_DEEP=1")
	}
}

// opener opens an address in a new browser.
type opener func(url string) *webdriver.Page

// everywhere runs a long scenario in each browser, on a laptop and on a phone.
func everywhere(t *testing.T, scenario func(t *testing.T, open opener)) {
	needDeep(t)
	for _, browser := range browsers {
		for name, device := range map[string]webdriver.Device{"Laptop": webdriver.Laptop, "Phone": webdriver.Phone} {
			t.Run(browser.Name+"-"+name, func(t *testing.T) {
				scenario(t, func(url string) *webdriver.Page { return browser.Open(t, url, device) })
			})
		}
	}
}

// smallFields is a script that names the fields whose text is too small for a touch screen.
const smallFields = `[...document.querySelectorAll("input:not([type=radio], [type=checkbox]), select, textarea")]
	.filter(field => matchMedia("(pointer: coarse)").matches && parseFloat(getComputedStyle(field).fontSize) < 16)
	.map(field => field.name)`

// look checks that a page suits the screen. It saves a picture in the folder that DUEL_SCREENSHOTS names, if any.
func look(t *testing.T, page *webdriver.Page, what string) {
	t.Helper()
	if webdriver.Eval[bool](page, "document.documentElement.scrollWidth > innerWidth") {
		t.Errorf("%s is wider than the screen", what)
	}
	if small := webdriver.Eval[[]string](page, smallFields); len(small) > 0 {
		t.Errorf("on %s, iOS would zoom in on the fields %q", what, small)
	}
	folder := os.Getenv("DUEL_SCREENSHOTS")
	if folder == "" {
		return
	}
	path := filepath.Join(folder, what+"-"+filepath.Base(t.Name())+".png")
	if err := os.WriteFile(path, page.Screenshot(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// serve runs a command as a new user, and returns the address of its page.
func serve(t *testing.T, args ...string) string {
	t.Helper()
	_, url := testkit.ServePage(t, t.TempDir(), args...)
	return url
}

// invite has Lan host a game by script, and returns the link as a friend gets it.
func invite(t *testing.T, game string, args ...string) (*testkit.Process, string) {
	t.Helper()
	host, listening := testkit.ScriptedHost(t, t.TempDir(), game, append(args, "--name", "Lan")...)
	return host, testkit.FromAfar("http://" + listening.Text("addr") + "/#" + listening.Text("code"))
}

func takeSeat(page *webdriver.Page, name string) {
	page.WaitText("[name=join]", "Take the seat")
	page.Fill("[name=name]", name+webdriver.Enter)
}

func point(name string) string { return "[data-point=" + name + "]" }

func waitMovable(page *webdriver.Page, move string) {
	page.Wait(".piece.movable[data-at=" + move[:2] + "]")
}

func drag(page *webdriver.Page, move string) {
	waitMovable(page, move)
	page.Drag(point(move[:2]), point(move[2:]))
}

// tap plays a move by two clicks.
func tap(page *webdriver.Page, move string) {
	waitMovable(page, move)
	page.Click(point(move[:2]))
	page.Click(point(move[2:]))
}

func waitPlies(page *webdriver.Page, count int) {
	page.Until(fmt.Sprintf("document.querySelectorAll('.moves li button').length === %d", count))
}

func waitPhase(page *webdriver.Page, phase string) { page.Wait(".arcade[data-phase=" + phase + "]") }

func waitPieces(page *webdriver.Page, count int) {
	page.Wait(fmt.Sprintf(`.tally[data-pieces="%d"]`, count))
}

// loseAtTetris has a script stack its pieces to the top.
func loseAtTetris(duel *testkit.Process) { duel.Send(slices.Repeat([]string{"drop"}, 30)...) }
