package pages

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit/browser"
)

func TestPageImportsSearchesExploresAndKeepsAStudy(t *testing.T) {
	var archive strings.Builder
	files := zip.NewWriter(&archive)
	for name, content := range map[string]string{
		"1.pgn": annotated, "3.txt": "Enjoy", "2.pgn": "[Red \"徐天紅\"]\n[Black \"Mei\"]\n1. h2e2 h7e7 0-1",
	} {
		file, _ := files.Create(name)
		_, _ = io.WriteString(file, content)
	}
	if err := files.Close(); err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	_, url := serve(t, home, "library")
	page := browser.Open(t, url, browser.Laptop)
	page.WaitText("dialog", "There are no games")

	drop(page, "Masters.zip", archive.String())
	page.WaitText(".import:not(.running)", "added 2, duplicates 0, refused 1")
	page.WaitText(".problems", "Masters.zip/3.txt")
	audit(t, page, "an import")
	page.Click("[name=show-added]")
	page.WaitText(".pages", "/ 2")
	page.Click("[name=filters]")
	audit(t, page, "the library")
	page.Fill("[name=player]", "徐天红")
	page.WaitText(".pages", "/ 1")
	page.Click("[name=delete-game]")
	page.WaitText(".games", "There are no games")
	page.Click("[name=undo]")
	page.WaitText(".games", "徐天紅")
	page.Click("[name=clear]")
	page.WaitText(".pages", "/ 2")
	page.Click(".games button")
	page.WaitText("[name=games]", "Game 1 of 2")

	// The count follows a deletion, and its undoing.
	page.Click("[name=games]")
	page.Click(".games li + li [name=delete-game]")
	page.WaitGone("[name=next-game]")
	page.Click("[name=undo]")
	page.WaitText("[name=games]", "Game 1 of 2")
	page.Click("dialog .dialog-head button")

	page.Click(".continuations [value=h2e2]")
	page.WaitText(".opening-name", "Central Cannon")
	page.Wait(".continuations [value=h7e7]")
	page.Click("[name=explorer-filters]")
	page.Fill("[name=explorer-player]", "quang")
	page.WaitGone(".continuations [value=h7e7]")
	audit(t, page, "the explorer")
	page.Click(".latest button")
	page.WaitText(".game h2", "Mei vs Quang")
	page.WaitText(".ply[aria-current]", "C2=5")

	// What is typed into the details survives closing them, and saving twice makes one study.
	page.Click("[name=details]")
	page.Fill("[name=Title]", "My plan")
	audit(t, page, "a game's details")
	page.Click("dialog .dialog-head button")
	page.Wait(".unsaved")
	page.Click("[name=save]")
	page.WaitText(".game h2", "My plan")
	page.Click("[name=details]")
	page.Fill("[name=Keywords]", "sharp")
	page.Click("[name=save-details]")
	page.WaitText(".toast", "Saved")
	page.WaitGone(".unsaved")
	expectCopy(t, home, `[Title "My plan"]`, `[Keywords "sharp"]`, "Same-direction cannons.")

	page.Click("[name=export]")
	page.Click("[value=xqf]")
	page.WaitText(".losses", "no place for these tags: Keywords")
	audit(t, page, "an export")
	page.Click("[value=dhtmlxq]")
	page.WaitText(".losses", "keeps all")
	page.Until(fmt.Sprintf(`fetch(document.querySelector("dialog a").href).then(r => r.text())
		.then(text => window.downloaded = text), window.downloaded?.includes(%q)`, "[DhtmlXQ_move_0_2_1]7242"))
}

func TestALongWordInATagDoesNotWidenAPhonesPage(t *testing.T) {
	_, url := serve(t, t.TempDir(), "review")
	page := browser.Open(t, url, browser.Phone)
	page.WaitText("dialog", "There are no games")
	drop(page, "long.pgn", `[Event "`+strings.Repeat("W", 80)+`"]`+"\n"+annotated)
	page.WaitText(".game", "WWW")
	if width := browser.Eval[int64](page, "document.documentElement.scrollWidth"); width > browser.Phone.Width {
		t.Errorf("the page is %d pixels wide", width)
	}
}
