package pages

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit/browser"
)

func TestThePageDrawsAHintAndChangesTheLevel(t *testing.T) {
	const mateInOne = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w"
	_, url := serve(t, t.TempDir(), "play", "--fen", mateInOne)
	page := browser.Open(t, url, browser.Laptop)
	page.WaitText(".top .details", "level 3")
	page.Click("[name=hint]")
	page.Wait(".arrow")
	audit(t, page, "a hint")
	move := browser.Eval[string](page, "document.querySelector('.arrow').dataset.move")
	drag(page, move)
	page.WaitText(".final", "1 – 0")
	page.WaitGone(".arrow")
	page.Click("[name=takeback]")
	page.Wait(".my-turn")
	drag(page, move)
	page.WaitText(".final", "1 – 0")

	// The arrow keys belong to the list of levels while it has the focus, and do not step through the game.
	browser.Eval[bool](page, `!document.querySelector("[name=level]").focus()`)
	page.Press(kb.ArrowLeft)
	page.WaitText(".remark", "level 2")
	expect(t, "a board that looks back", page.Texts(".past"))
	page.Click("[name=rematch]")
	page.WaitText(".top .details", "level 2")
	page.WaitText(".final", "1 – 0")
}
