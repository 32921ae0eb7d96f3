package pages

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func waitValue(page *browser.Page, name, value string) {
	page.Until(fmt.Sprintf(`document.querySelector("[name=%s]")?.value === %q`, name, value))
}

func TestReviewListOpensByNumberAndKeepsWhatIsRefused(t *testing.T) {
	page := review(t, t.TempDir(), strings.Repeat("[Date \"2012.01.01\"]\n"+annotated+"\n", 13))
	page.Until(`document.activeElement.name === "search"`)
	page.Press(kb.Escape)
	page.Click("[name=games]")
	page.Until(`document.activeElement.name === "search"`)
	page.Press("12" + kb.Enter)
	page.WaitText("[name=games]", "Game 12 of 13")
	page.WaitGone("dialog")

	typeMove(page, "b0b3")
	page.WaitText(".toast", "horse")
	waitValue(page, "move", "b0b3")

	page.Click("[name=setup]")
	page.Wait(".setup")
	audit(t, page, "a position being set up")
	drag(page, "a0a1")
	page.Wait(".unsaved")
	catchDownloads(page)
	page.Click("[name=download]")
	page.Until(`window.downloaded?.includes("/R8/1NBAKABNR w")`)
	page.Click("[name=next-game]")
	page.WaitText(".question", "setting up is not saved")
	page.Click("[name=cancel-question]")

	const longRank = "3ak4/4a4/4b4/9/2b6/9/9/4C5/4R4/3K5 w"
	page.Click("[name=games]")
	page.Click(".sources label:last-child")
	page.Fill("[name=record]", longRank)
	page.Click("[name=open-text]")
	page.WaitText("dialog .alert", "FEN")
	waitValue(page, "record", longRank)
	page.Wait(piece("red chariot", "a1"))
	page.WaitText("[name=games]", "Game 12 of 13")
}

func TestADialogOpensAgainBeforeItsCloseEventHasCome(t *testing.T) {
	page := review(t, t.TempDir(), annotated+"\n"+annotated)
	page.Wait("dialog[open]")
	// A browser sends the event a frame after Escape. Here it is later than any click.
	browser.Eval[bool](page, `addEventListener("close", event => event.stopPropagation(), true), true`)
	page.Press(kb.Escape)
	page.WaitGone("dialog[open]")
	page.Click("[name=games]")
	page.Wait("dialog[open]")
}

func TestTwoTabsDoNotOverwriteEachOthersComment(t *testing.T) {
	one := review(t, t.TempDir(), annotated)
	one.Fill("[name=comment]", "First")
	other := browser.Open(t, browser.Eval[string](one, "location.href"), browser.Laptop)
	waitValue(other, "comment", "First")
	other.Fill("[name=comment]", "Second")
	waitValue(one, "comment", "Second")

	// The first tab stops hearing of changes, as if it were slow.
	browser.Eval[bool](one, `{
		const realFetch = fetch;
		window.fetch = (url, options) => {
			window.deaf ||= url.includes("study/view");
			return url.includes("study/view") ? new Promise(() => {}) : realFetch(url, options);
		};
		true
	}`)
	other.Fill("[name=comment]", "Third")
	one.Until("window.deaf")
	other.Fill("[name=comment]", "Fourth")
	other.Until(`fetch("study/pgn").then(r => r.text()).then(text => window.pgn = text),
		window.pgn?.includes("Fourth")`)
	one.Fill("[name=comment]", "Stale")
	one.WaitText(".question", "“Fourth”")
	one.Click("[name=discard]")
	waitValue(other, "comment", "Stale")
}

func TestAMatchWhoseTabIsClosedCanBeReturnedToOrLeft(t *testing.T) {
	duel, url := serve(t, t.TempDir(), "review", testkit.WriteFile(t, t.TempDir(), "game.pgn", annotated))
	page := browser.Open(t, url, browser.Laptop)
	playFromHere := func() {
		browser.Eval[bool](page, `!!(window.open = () => ({}))`) // as a tab that is closed at once
		page.Click("[name=play]")
		page.Click("[name=hotseat]")
		page.WaitGone("dialog")
		page.WaitText(".coach", "silent")
	}
	playFromHere()
	page.Reload()
	page.Wait(".tab a")
	audit(t, page, "a review with a match open")
	match := browser.Open(t, browser.Eval[string](page, `document.querySelector(".tab a").href`), browser.Laptop)
	match.Wait(".my-turn")

	page.Click("[name=leave-tab]")
	page.Click("[name=discard]")
	page.WaitGone(".tab")
	page.Wait("[name=analyze]")

	playFromHere()
	page.Click("[name=leave]")
	page.WaitText(".question", "still open")
	page.Click("[name=discard]")
	duel.WantExit(0)
}

func TestPlayFromHereIsAgainstTheReviewsEngine(t *testing.T) {
	engine := filepath.Join(t.TempDir(), "no-such-engine")
	file := testkit.WriteFile(t, t.TempDir(), "game.pgn", annotated)
	_, url := serve(t, t.TempDir(), "review", file, "--engine", engine)
	page := browser.Open(t, url, browser.Laptop)
	page.Click("[name=play]")
	page.WaitText("[name=computer]", "no-such-engine")
	page.Click("[name=computer]")
	page.WaitText(".toast", "no-such-engine")
}

func TestReviewOffersEncodingsWithAPreview(t *testing.T) {
	page := review(t, t.TempDir(), annotated)
	page.Wait(".ply")
	drop(page, "old.pgn", "[Red \"J\xe4\xe4skel\xe4inen\"]\n1. h2e2 *\n")
	page.Click("[name=encoding]")
	page.WaitText("[value=windows-1252]", "Jääskeläinen")
	audit(t, page, "the choice of encoding")
	page.Click("[value=windows-1252]")
	page.WaitText(".game h2", "Jääskeläinen")
	page.WaitGone(".warnings")
}

// analysed is a game of 80 plies with one blunder, at ply 41.
func analysed() string {
	pgn := []string{"{[%eval 0.10]}"}
	for ply := range 80 {
		note := "[%eval 0.10]"
		if ply+1 == 41 {
			note = "[%eval -4.00] [%blunder h2e2]"
		}
		pgn = append(pgn, []string{"a0a1", "a9a8", "a1a0", "a8a9"}[ply%4], "{"+note+"}")
	}
	return strings.Join(pgn, " ") + " *"
}

func TestReviewOnAPhoneHasItsControlsByTheBoard(t *testing.T) {
	_, url := serve(t, t.TempDir(), "review", testkit.WriteFile(t, t.TempDir(), "game.pgn", analysed()))
	page := browser.Open(t, url, browser.Device{Width: 390, Height: 720, Scale: 1, Touch: true})
	page.Wait(".graph .blunder")
	together := func(parts ...string) {
		t.Helper()
		for _, part := range parts {
			box := fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect()`, part)
			if !browser.Eval[bool](page, box+".top >= -1 && "+box+".bottom <= innerHeight") {
				t.Errorf("of %q, %s is not on the screen", parts, part)
			}
		}
	}
	page.Click(".graph") // Its middle is ply 40.
	page.WaitText(".advice", "Blunder")
	together(".board", "[name=next]", ".graph", "[name=mistake]", ".advice")
	audit(t, page, "a review on a phone")

	browser.Eval[bool](page, "scrollTo(0, document.body.scrollHeight), true")
	together(".board", "[name=games]", "[name=save]")
	page.Click("[name=setup]")
	page.Until(`document.querySelector(".setup") && scrollY === 0`)
	together(".board", ".palette", "[name=done]")
}
