package browsers

import (
	"fmt"
	"testing"

	"github.com/duel/duel/internal/testkit/webdriver"
)

// showTouchButtons turns them on, also where there is no touch screen. It pauses a game for one.
func showTouchButtons(page *webdriver.Page) {
	page.Click("[aria-label=Settings]")
	page.Click("label:nth-child(2):has([name=touch])")
	page.Wait(".thumb")
}

func TestTetrisAloneTakesKeysAndButtons(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		// This opener's first piece belongs where it falls.
		const fumen = "v115@vhGRQJKJJTNJvMJUGJGBJFKJ"
		page := open(serve(t, "tetris", "play", "--mode", "zen", "--fumen", fumen, "--ui", "web"))
		page.WaitText("[role=status]", "piece 1 of 7")
		waitPhase(page, "playing")
		page.Press(webdriver.Left + " ")
		page.WaitText("[role=status]", "That is not the opener")
		page.Press("u")
		waitPieces(page, 0)

		showTouchButtons(page)
		page.Click("[name=bind_hard_drop]")
		page.WaitText("[name=bind_hard_drop]", "Any key")
		page.Press("/")
		page.WaitText(".keys button", "Slash")
		look(t, page, "tetris-settings")
		page.Press(webdriver.Escape)
		page.WaitGone("dialog")
		waitPhase(page, "paused")
		page.Press("p")
		waitPhase(page, "playing")

		page.Press("/")
		page.WaitText("[role=status]", "piece 2 of 7")

		// Firefox's quick find opens at this key, unless the page keeps it.
		webdriver.Eval[any](page, `addEventListener("keydown", event => window.lastKey = event)`)
		page.Press("'")
		page.Until("window.lastKey?.defaultPrevented")

		page.Click("[name=undo]")
		waitPieces(page, 0)
		letGo := page.Hold("[data-move=left]")
		page.Wait("[data-move=left].pressed")
		letGo()
		page.WaitGone(".thumb .pressed")
		page.Click("[data-move=hard_drop]")
		page.WaitText("[role=status]", "That is not the opener")
		page.Click("[data-move=hard_drop]")
		waitPieces(page, 2)
		page.Until("getSelection().isCollapsed")
		look(t, page, "tetris")

		page.Reload()
		waitPhase(page, "paused")
		waitPieces(page, 2)
	})
}

func TestAVisitorWinsAtTetrisThroughAReload(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		host, link := invite(t, "tetris", "--gravity", "1")
		page := open(link)
		takeSeat(page, "Mei")
		page.Wait("[name=ready]:focus")
		look(t, page, "tetris-ready")
		page.Click("[name=ready]")
		waitPhase(page, "playing")
		page.Press(webdriver.Left + "x c ")
		page.Until(`document.querySelector(".tally").dataset.pieces >= 2`)
		look(t, page, "versus")

		// The game comes back from the journal in IndexedDB.
		page.Reload()
		waitPhase(page, "playing")
		page.Until(`document.querySelector(".tally").dataset.pieces >= 2`)
		loseAtTetris(host)
		end := host.Want("end", "winner", "guest", "reason", "top-out")
		page.WaitText(".sheet h2", "Mei wins")
		sum := func(seat string) any { return end[seat].(map[string]any)["checksum"] }
		page.Wait(fmt.Sprintf(`.tally[data-checksums="%s %s"]`, sum("guest"), sum("host")))
		look(t, page, "tetris-result")
	})
}
