package pages

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

const annotated = `[Red "Mei"]
[Black "Quang"]
1. h2e2 h9g7 (1... h7e7 {Same-direction cannons.}) 2. h0g2 1-0
`

// review opens the page of a record.
func review(t *testing.T, home, pgn string) *browser.Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.pgn")
	if err := os.WriteFile(path, []byte(pgn), 0o600); err != nil {
		t.Fatal(err)
	}
	_, url := serve(t, home, "review", path)
	return browser.Open(t, url, browser.Laptop)
}

// expectCopy checks the only study in a user's library.
func expectCopy(t *testing.T, home string, parts ...string) {
	t.Helper()
	saved, err := testkit.Command(t, home, "xiangqi", "library", "find", "--studied", "--to", "pgn").Output()
	if err != nil || strings.Count(string(saved), "[Game ") != 1 {
		t.Fatalf("the studies are %q, want one: %v", saved, err)
	}
	for _, part := range parts {
		if !strings.Contains(string(saved), part) {
			t.Errorf("the copy lacks %q:\n%s", part, saved)
		}
	}
}

func drop(page *browser.Page, name, content string) {
	browser.Eval[bool](page, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], %q));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`, base64.StdEncoding.EncodeToString([]byte(content)), name))
}

func pasteText(page *browser.Page, text string) {
	browser.Eval[bool](page, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	}`, text))
}

func TestPageOpensEditsAndSavesRecords(t *testing.T) {
	home := t.TempDir()
	duel, url := serve(t, home, "review")
	page := browser.Open(t, url, browser.Laptop)
	page.WaitText("dialog", "There are no games")

	drop(page, "many.pgn", strings.Repeat("[Red \"Ann\"]\n1. h2e2 h9g7 *\n\n", 1200)+annotated)
	page.WaitText(".pages", "1201")
	page.Fill("[name=search]", "quang")
	page.WaitGone(".pages")
	page.Click(".games button")
	page.WaitText(".game h2", "Mei vs Quang")
	page.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowDown)
	page.Until(`document.querySelector("[name=comment]").value === "Same-direction cannons."`)
	drag(page, "b0c2")
	page.WaitText(".ply[aria-current]", "H8+7")
	page.Fill("[name=comment]", "<b>Mine</b>")
	page.Click("[name=promote]")
	page.WaitGone(".off-main")

	damaged, _ := simplifiedchinese.GB18030.NewEncoder().String("[Red \"胡荣华\"]\n1. 炮二平五 马８进７ 2. 车一进五 *\n")
	drop(page, "old.pgn", damaged)
	page.Click("[name=keep]")
	page.WaitText(".game h2", "胡荣华")
	page.WaitText(".warnings", "old.pgn, line 2, game 1, move 2")
	expectCopy(t, home, "1. 炮二平五 炮８平５", "马八进七 {<b>Mine</b>}")

	browser.Eval[bool](page, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.pgn"));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`)
	page.WaitText(".toast", "up to 64 MiB")

	catchDownloads(page)
	page.Click("[name=svg]")
	page.Until(`window.downloaded?.startsWith('<svg xmlns="http://www.w3.org/2000/svg"')`)
	page.Click("[name=leave]")
	page.WaitText(".lone h1", "closed")
	if status := duel.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestPageShowsAChapterHeadingAndKeepsClocksOutOfComments(t *testing.T) {
	home := t.TempDir()
	page := review(t, home, "[FEN \"9/9/9/9/9/9/9/9/9/9 w\"]\n{Chapter one: the cannon.} *")
	page.WaitText(".setup", "Chapter one: the cannon.")

	drop(page, "timed.pgn", "1. h2e2 {[%clk 0:09:58] Sharp.} *")
	page.Click(".ply")
	page.WaitText(".asides", "Time left: 0:09:58")
	page.Until(`document.querySelector("[name=comment]").value === "Sharp."`)
	page.Fill("[name=comment]", "Mine")
	page.Wait(".unsaved")
	page.Click("[name=save]")
	page.WaitGone(".unsaved")
	expectCopy(t, home, "{[%clk 0:09:58] Mine}")
}

func TestPageGoesFromSetUpToMatchToAnalysis(t *testing.T) {
	page := review(t, t.TempDir(), annotated)
	page.Wait(".ply")
	pasteText(page, "4k4/1R7/9/9/9/9/8r/9/9/R8 w")
	page.WaitText(".faults", "general")
	page.Click("[data-letter=K]")
	page.Click("[data-point=d0]")
	page.Wait(".playable")
	page.Click("[name=done]")
	page.WaitGone(".setup")

	browser.Eval[bool](page, `!(window.open = () => null)`) // as a browser that blocks new tabs
	page.Click("[name=play]")
	page.Click("[name=hotseat]")
	page.Wait("dialog a")
	page.WaitText(".coach", "silent")
	match := browser.Open(t, browser.Eval[string](page, `document.querySelector("dialog a").href`), browser.Laptop)
	match.Wait(".my-turn")
	drag(match, "b8b3")
	match.WaitText(".moves", "R8-5")
	drag(match, "i3b3")
	match.Wait("[name=resign]")
	if len(match.Texts("[name=review]")) > 0 {
		t.Error("a review is offered during the game")
	}
	match.Click("[name=resign]")
	match.Click("dialog .primary")
	match.Click("[name=review]")
	match.Click("[name=mistake]")
	match.WaitText(".advice", "R9+9")
	match.Wait(".graph .blunder")
	match.Wait(".arrow")
	audit(t, match, "an analysis")
	match.Click("[name=better]")
	match.WaitText(".note-head", "checkmate")
	page.Wait("[name=analyze]")

	page.Press(kb.Escape)
	page.WaitGone("dialog")
	page.Click("[name=leave-tab]")
	page.Click("[name=discard]")
	match.WaitText(".lone h1", "closed")
	page.WaitGone(".tab")
}
