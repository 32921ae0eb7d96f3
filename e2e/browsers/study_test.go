package browsers

import (
	"fmt"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/webdriver"
)

const (
	// blundered has Red give a cannon away with the second move.
	blundered = "[Red \"胡荣华\"]\n[Black \"Quang\"]\n1. h2e2 h9g7 (1... h7e7 {Same direction.}) 2. e2e6 g7e6 0-1\n\n"
	// ladder is a mate in two.
	ladder = "[Event \"Ladder\"]\n[FEN \"4k4/9/9/9/9/9/9/9/R8/3K4R w\"]\n1. a1a8 e9f9 2. i0i9 1-0\n\n"
)

// review serves the page of a record.
func review(t *testing.T, pgn string) string {
	t.Helper()
	path := testkit.WriteFile(t, t.TempDir(), "games.pgn", pgn)
	return serve(t, "xiangqi", "review", path, "--ui", "web")
}

// dropFile makes its event up, since no driver can drag a file from the desktop.
func dropFile(page *webdriver.Page, name, text string) {
	webdriver.Eval[bool](page, fmt.Sprintf(`(dataTransfer => {
		dataTransfer.items.add(new File([%q], %q));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})(new DataTransfer())`, text, name))
}

func TestAGameIsReviewedAnalysedAndPrinted(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		page := open(review(t, blundered))
		page.Wait(".ply")
		page.Press(webdriver.Right + webdriver.Right + webdriver.Down)
		page.Until(`document.querySelector("[name=comment]").value === "Same direction."`)
		drag(page, "b0c2")
		page.WaitText(".ply[aria-current]", "H8+7")
		page.Fill("[name=comment]", "Mine")
		page.Click("[name=save]")
		page.WaitText(".toast", "Saved")

		page.Click("[name=analyze]")
		page.WaitText("[name=puzzles]", "Practise your mistakes")
		page.Click("[name=live]")
		page.Wait(".arrow.best")
		look(t, page, "review")
		page.Click("[name=live]")
		page.WaitGone(".eval-bar")

		// The picture goes into window.png, and not into a file.
		webdriver.Eval[bool](page, `(
			URL.createObjectURL = file => (createImageBitmap(file).then(bitmap => window.png = bitmap), "#"),
			HTMLAnchorElement.prototype.click = () => {}, true)`)
		page.Click("[name=png]")
		page.Until("window.png?.width === 940")

		page.Click("[name=print]")
		page.Wait("figure")
		look(t, page, "print")
	})
}

func TestTheLibraryImportsSearchesAndExplores(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		page := open(serve(t, "xiangqi", "library", "--ui", "web"))
		page.WaitText("dialog", "There are no games")
		page.Click("label:has([name=source][value=add])")
		page.Wait("[name=files]")
		dropFile(page, "名局.pgn", blundered+ladder)
		page.WaitText(".import:not(.running)", "added 2")
		page.Click("[name=show-added]")
		page.WaitText(".pages", "/ 2")
		page.Click("[name=filters]")
		page.Fill("[name=player]", "quang")
		page.WaitText(".pages", "/ 1")
		look(t, page, "library")
		page.Click(".games button")
		page.WaitText(".game h2", "胡荣华")
		page.Click(".continuations [value=h2e2]")
		page.WaitText(".opening-name", "Central Cannon")
		look(t, page, "explorer")
	})
}

func TestAPuzzleAndALessonAreSolved(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		url := review(t, ladder)
		page := open(url)
		page.Click("[name=puzzles]")
		page.Click("[name=solve]")
		page.WaitText(".task h2", "mate in 2")
		drag(page, "a1a8")
		page.Wait(".piece[data-at=f9]")
		tap(page, "i0i9")
		page.WaitText(".feedback.good", "Solved!")
		look(t, page, "puzzle")

		page.Go(url)
		page.Click("[name=puzzles]")
		page.Click("dialog a[href^=lessons]")
		page.Wait(".course")
		look(t, page, "course")
		page.TabTo(".standing .primary")
		page.Press(webdriver.Enter)
		page.Wait(".stars [data-at=b7]")
		look(t, page, "lesson")
		tap(page, "b3b7")
		page.WaitText(".feedback.good", "Perfect")
	})
}
