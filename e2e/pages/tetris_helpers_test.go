package pages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func waitPhase(page *browser.Page, phase string) { page.Wait(".arcade[data-phase=" + phase + "]") }

func waitPieces(page *browser.Page, count int) {
	page.Wait(fmt.Sprintf(`.tally[data-pieces="%d"]`, count))
}

func startRound(page *browser.Page) {
	page.Click("[name=ready]")
	waitPhase(page, "playing")
}

// dropPieces drops so many more by the keyboard.
func dropPieces(page *browser.Page, count int) {
	before := browser.Eval[int](page, `Number(document.querySelector(".tally").dataset.pieces)`)
	page.Press(strings.Repeat(" ", count))
	waitPieces(page, before+count)
}

func loseByScript(duel *testkit.Process) {
	duel.Expect("start")
	duel.Send(strings.Fields(strings.Repeat("drop ", 30))...)
}

// checksums are those of the wells that the page shows, the viewer's first.
func checksums(page *browser.Page) []string {
	return strings.Fields(browser.Eval[string](page, `document.querySelector(".tally").dataset.checksums`))
}

// sameEnding checks that a page and a script end a match of two with the same winner and the same wells.
// The winner's seat is the page's.
func sameEnding(t *testing.T, page *browser.Page, script *testkit.Process, winner, headline string) {
	t.Helper()
	end := script.Want("end", "winner", winner, "reason", "top-out")
	page.WaitText(".sheet h2", headline)
	loser := map[string]string{"host": "guest", "guest": "host"}[winner]
	sum := func(seat string) string {
		side, _ := end[seat].(map[string]any)
		return fmt.Sprint(side["checksum"])
	}
	expect(t, "the wells' checksums", checksums(page), sum(winner), sum(loser))
}

// tetrisHost is [testkit.ScriptedHost] for Tetris, played by Lan.
func tetrisHost(t testing.TB, args ...string) (*testkit.Process, testkit.Event) {
	t.Helper()
	return testkit.ScriptedHost(t, t.TempDir(), "tetris", append([]string{"--name", "Lan"}, args...)...)
}

// visitTetris takes a seat by a link, as a friend on another machine would.
func visitTetris(t testing.TB, link, name string, device browser.Device) *browser.Page {
	t.Helper()
	page := browser.Open(t, testkit.FromAfar(link), device)
	page.Fill("[name=name]", name)
	page.Click("[name=join]")
	return page
}

// setHidden does to the page what a change of tabs does. A headless Chromium hides none itself.
func setHidden(page *browser.Page, hidden bool) {
	browser.Eval[bool](page, fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %t, configurable: true}),
		document.dispatchEvent(new Event("visibilitychange"))`, hidden))
}
