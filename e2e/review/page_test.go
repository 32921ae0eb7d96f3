package review

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func serve(t *testing.T, home string, args ...string) (*testkit.Process, string) {
	t.Helper()
	duel := script(t, home, append([]string{"review", "--ui", "web", "--no-browser"}, args...)...)
	duel.AwaitStderr("/review\n")
	return duel, regexp.MustCompile(`http://\S+`).FindString(duel.Stderr())
}

func drop(page *browser.Page, name, content string) {
	browser.Eval[bool](page, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], %q));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`, base64.StdEncoding.EncodeToString([]byte(content)), name))
}

func paste(page *browser.Page, text string) {
	browser.Eval[bool](page, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	}`, text))
}

func drag(page *browser.Page, move string) {
	page.Drag("[data-point="+move[:2]+"]", "[data-point="+move[2:]+"]")
}

func audit(t *testing.T, page *browser.Page) {
	t.Helper()
	for _, finding := range page.Audit() {
		t.Errorf("axe-core: %s", finding)
	}
}

func TestPageOpensEditsAndSavesRecords(t *testing.T) {
	chromium, home := browser.Start(t), t.TempDir()
	duel, url := serve(t, home)
	page := chromium.Open(url, browser.Laptop)
	page.WaitText("dialog", "There are no games")

	drop(page, "many.pgn", collection(1200)+annotated)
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
	holds(t, "the copy", savedCopy(t, home), "1. 炮二平五 炮８平５", "马八进七 {<b>Mine</b>}")

	browser.Eval[bool](page, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.pgn"));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`)
	page.WaitText(".toast", "up to 64 MiB")

	browser.Eval[bool](page, `!(URL.createObjectURL = blob => (blob.text().then(text => window.exported = text), "#"), HTMLAnchorElement.prototype.click = () => {})`)
	page.Click("[name=svg]")
	page.Until(`window.exported?.startsWith('<svg xmlns="http://www.w3.org/2000/svg"')`)
	page.Click("[name=leave]")
	page.WaitText(".farewell", "closed")
	if status := duel.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestPageShowsAChapterHeadingAndKeepsClocksOutOfComments(t *testing.T) {
	chromium, home := browser.Start(t), t.TempDir()
	_, url := serve(t, home, write(t, "chapter.pgn", "[FEN \"9/9/9/9/9/9/9/9/9/9 w\"]\n{Chapter one: the cannon.} *"))
	page := chromium.Open(url, browser.Laptop)
	page.WaitText(".setup", "Chapter one: the cannon.")

	drop(page, "timed.pgn", "1. h2e2 {[%clk 0:09:58] Sharp.} *")
	page.Click(".ply")
	page.WaitText(".asides", "Time left: 0:09:58")
	page.Until(`document.querySelector("[name=comment]").value === "Sharp."`)
	page.Fill("[name=comment]", "Mine")
	page.Wait(".unsaved")
	page.Click("[name=save]")
	page.WaitGone(".unsaved")
	holds(t, "the copy", savedCopy(t, home), "{[%clk 0:09:58] Mine}")
}

func TestPageGoesFromSetUpToMatchToAnalysis(t *testing.T) {
	chromium := browser.Start(t)
	_, url := serve(t, t.TempDir(), write(t, "game.pgn", annotated))
	page := chromium.Open(url, browser.Laptop)
	page.Wait(".ply")
	paste(page, "4k4/1R7/9/9/9/9/8r/9/9/R8 w")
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
	match := chromium.Open(browser.Eval[string](page, `document.querySelector("dialog a").href`), browser.Laptop)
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
	audit(t, match)
	match.Click("[name=better]")
	match.WaitText(".note-head", "checkmate")
	page.Wait("[name=analyze]")
}
