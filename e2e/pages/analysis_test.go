package pages

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

// ladder is a mate in two, which the other chariot can begin as well.
const ladder = `[Event "Ladder"]
[FEN "4k4/9/9/9/9/9/9/9/R8/3K4R w"]
1. a1a8 e9f9 2. i0i9 1-0

`

// blundered has Red give a cannon away with the second move.
const blundered = "[Red \"Mei\"]\n1. h2e2 h9g7 2. e2e6 g7e6 *\n"

func TestLiveAnalysisFollowsTheBoardAndAddsALine(t *testing.T) {
	page := review(t, t.TempDir(), `[FEN "4k4/9/9/9/9/9/9/9/R8/3K4R w"]`+"\n*\n")
	page.Click("[name=live]")
	page.WaitText(".live strong", "#2")
	page.Wait(".arrow.best")
	page.Until(`document.querySelector(".eval-bar i").style.height === "100%"`)
	page.Wait(".live li:nth-child(3) b")
	audit(t, page, "live analysis")
	page.Click("[name=deeper]")
	page.WaitGone("[name=deeper]")

	page.Click("[name=add-line]")
	waitPlies(page, 3)
	page.Click("[name=next]")
	page.WaitText(".live strong", "#1")

	page.Reload()
	page.WaitText(".live strong", "#1")
	page.Click("[name=engine]")
	page.Wait("[name=save-engine]:enabled")
	page.Fill("[name=path]", "no-such-engine")
	page.Click("[name=save-engine]")
	page.WaitText("dialog .alert", "no-such-engine")
	audit(t, page, "the choice of an engine")
}

func TestMistakesAndProblemsAreSolvedAsPuzzles(t *testing.T) {
	page := review(t, t.TempDir(), blundered+"\n"+ladder)
	page.Click("dialog li button")
	page.Click("[name=analyze]")
	page.WaitText("[name=puzzles]", "Practise your mistakes")
	page.Click("[name=puzzles]")
	page.Wait("[name=solve]")
	audit(t, page, "the choice of puzzles")
	page.Click("[name=solve]")

	page.WaitText(".task h2", "2. C5+4 was played")
	page.Wait(".arrow.bad")
	drag(page, "e2e6")
	page.WaitText(".feedback.bad", "the move that was played")
	page.Wait(piece("red cannon", "e2"))
	page.Click("[name=reveal]")
	page.Click("[name=next-puzzle]")

	page.WaitText(".task h2", "mate in 2")
	drag(page, "i0i8")
	page.WaitText(".feedback.good", "just as good")
	page.Reload()
	page.Wait(piece("black general", "f9"))
	audit(t, page, "a puzzle")
	drag(page, "a1a9")
	page.WaitText(".feedback.good", "Solved!")
	expect(t, "the solved puzzles", page.Texts(".nearby .solved"), "2")
	expect(t, "the missed puzzles", page.Texts(".nearby .missed"), "1")
}

func TestASheetFitsItsPagesAndAPictureIsExported(t *testing.T) {
	var problems strings.Builder
	for _, rank := range []string{"R8", "1R7", "2R6", "5R3", "6R2", "7R1", "8R"} {
		fmt.Fprintf(&problems, "[FEN \"4k4/9/9/9/9/9/9/%s/9/3K5 w\"]\n1. d0d1 *\n\n", rank)
	}
	page := review(t, t.TempDir(), problems.String())
	page.Click("dialog li button")
	page.WaitGone("dialog")
	browser.Eval[bool](page, `URL.createObjectURL = file => (createImageBitmap(file).then(b => window.png = b), "#"),
		HTMLAnchorElement.prototype.click = () => {}, true`)
	page.Click("[name=png]")
	page.Until("window.png?.width === 940")

	page.Click("[name=print]")
	page.Click("[value=problems]")
	page.WaitText(".answers", "7. ")
	audit(t, page, "the page for printing")
	// Letter is the shorter paper. Seven diagrams take two pages, and their answers a third.
	if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(page.PDF(8.5, 11), -1)); pages != 3 {
		t.Errorf("the sheet has %d pages, want 3", pages)
	}
}

func TestAGuestReviewsTheGameWhileTheHostDoes(t *testing.T) {
	_, url := serve(t, t.TempDir(), "host", "--listen", "127.0.0.1:0", "--first", "guest")
	host := browser.Open(t, url, browser.Laptop)
	host.WaitText(".copy-field code", "http://")
	link := regexp.MustCompile(`http://\S+`).FindString(strings.Join(host.Texts(".copy-field code"), " "))
	guest := browser.Open(t, link, browser.Phone)
	takeSeat(guest, "Quang")
	for ply, move := range []string{"h2e2", "h9g7", "e2e6"} {
		player := []*browser.Page{guest, host}[ply%2]
		waitPlies(player, ply)
		player.Wait(".my-turn")
		drag(player, move)
	}
	waitPlies(host, 3)
	expect(t, "a review during the game", guest.Texts("[name=review]"))
	host.Click("[name=resign]")
	host.Click("dialog .primary")
	host.Click("[name=review]")
	host.Click("dialog .primary")
	host.Wait(".review .board[data-bottom=black]")

	guest.Wait(".closed")
	guest.Click("[title='Turn the board round']")
	guest.Click("[name=review]")
	guest.WaitText(".finding.blunder", "Black can take the cannon")
	guest.Wait(".board[data-bottom=black]")
	audit(t, guest, "a guest's review")
	guest.Click(".finding .step-list p button")
	guest.Wait(piece("red soldier", "e3"))
	guest.Wait(piece("black soldier", "e6"))
	catchDownloads(guest)
	guest.Click("[name=download]")
	guest.Until(`window.downloaded?.includes("[%blunder")`)
	guest.Click("[name=back]")
	guest.Wait(".result")
	guest.Wait(".board[data-bottom=black]")
}

func TestAPlayerOnAHubReviewsTheGameUntilARematch(t *testing.T) {
	hub := testkit.StartHub(t)
	red := arrive(t, front(hub), browser.Laptop, "Mei")
	black := arrive(t, front(hub), browser.Laptop, "Quang")
	red.Click("[name=pair]")
	black.Click("[name=pair]")
	if playsRed(black) {
		red, black = black, red
	}
	move(red, "h2e2")
	waitPlies(black, 1)
	move(black, "h9g7")
	black.Click("[name=resign]")
	black.Click("dialog .primary")
	red.Click("[name=rematch]")
	red.Click("[name=review]")
	red.WaitText(".findings .tally", "Red")
	black.Click("[name=accept]")
	red.WaitGone(".recap")
	red.Wait("[name=abort]")
}
