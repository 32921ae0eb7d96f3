package pages

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func TestABrowserHandsOutTetrisCommandsAndWatchesBothWells(t *testing.T) {
	hub := testkit.StartHub(t)
	host := testkit.Start(t, "tetris", "host", "--hub", hub.URL, "--open", "--name", hostileName, "--ui", "json")
	host.Expect("listening")
	private := testkit.Start(t, "tetris", "host", "--hub", hub.URL, "--name", "Lan", "--ui", "json").Expect("listening")

	page := browser.Open(t, front(hub)+"join#"+private.Text("code"), browser.Phone)
	page.WaitText(".copy-field code", "duel tetris join --hub")
	page.WaitText(".copy-field code", private.Text("code"))
	expect(t, "a seat for a browser", page.Texts("[name=join]"))
	page.Go(front(hub) + "join#" + private.Text("watch_code"))
	page.Click("[name=join]")
	page.WaitText(".notice", "Waiting for the players")
	expect(t, "the names in an empty room", page.Texts(".well .name"), "Lan", "Empty seat")

	page.Click(".leave")
	page.WaitText(".challenges li", "Tetris · Versus")
	page.Click("[name=take]")
	page.Wait("dialog code")
	guest := paste(t, page.Texts("dialog code")[0], "--name", "Quang")
	page.Click("dialog .dialog-head button")
	page.Click(".live [name=watch]")
	guest.Expect("start")
	page.WaitText(".well .name", "Quang")
	expect(t, "the names", page.Texts(".well .name"), hostileName, "Quang")

	guest.Send("hold", "drop")
	page.Wait(".well:nth-of-type(2) .hold .blocks")
	page.Until(`document.querySelectorAll(".figure-score dd")[1].textContent > 0`)
	expect(t, "the hold of the player who has not used it", page.Texts(".well:nth-of-type(1) .hold .blocks"))
	if previews := len(page.Texts(".next .blocks")); previews != 10 {
		t.Errorf("the wells show %d coming pieces", previews)
	}
	audit(t, page, "the wells")

	for range 30 {
		guest.Send("drop")
	}
	host.Want("end", "winner", "host", "reason", "top-out")
	page.WaitText(".notice", hostileName+" wins")
	page.WaitText(".notice", "Quang topped out")
	page.Wait(".well:nth-of-type(2).topped-out")

	page.Click(".leave")
	page.WaitText(".finished li", "Tetris")
}
