package pages

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/xiangqi/study/puzzle/starter"
)

// serveStart runs "duel start", and returns the page's address.
func serveStart(t testing.TB, home string) (*testkit.Process, string) {
	t.Helper()
	return testkit.ServePage(t, home, "start", "--listen", "127.0.0.1:0")
}

func pasteOnPage(page *browser.Page, text string) {
	browser.Eval[bool](page, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	}`, text))
}

func TestTwoFriendsPlayFromTheirStartPages(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	duel, url := serveStart(t, home)
	host := browser.Open(t, url, browser.Laptop)
	host.Fill("[name=name]", hostileName)
	host.Click(".start.xiangqi [name=here]")
	host.Wait(".invitation")
	command := host.Texts(".invitation code")[1]

	_, guestURL := serveStart(t, t.TempDir())
	guest := browser.Open(t, guestURL, browser.Phone)
	guest.Fill("[name=code]", "K7Q-M2X-PD4")
	guest.Click("[name=join]")
	guest.WaitText(".alert", "address")
	audit(t, guest, "the start page")
	pasteOnPage(guest, "Come and play: "+command)
	guest.WaitText(".top .name", hostileName)
	host.Wait(".my-turn")
	drag(host, "h2e2")
	guest.Wait(".my-turn")
	drag(guest, "h9g7")
	waitPlies(host, 2)

	// Going back ends nothing, and a second double-click finds the same page.
	host.Back()
	host.WaitText(".yours", "You are the host")
	expect(t, "a match to resume while it is being played", host.Texts(".unfinished"))
	again, sameURL := serveStart(t, home)
	again.WantExit(0)
	if sameURL != url {
		t.Errorf("a second duel serves %s beside %s", sameURL, url)
	}
	host.Click(".yours a")
	waitPlies(host, 2)

	host.Click("[name=leave]")
	host.Click("dialog .primary")
	host.WaitText(".unfinished", "unfinished at move 1")
	host.WaitGone(".yours")
	library := host.NewTab(url)
	library.Click("[name=library]")
	library.Wait(".review")
	host.Click(".desk:has(.yours) [name=quit]")
	host.Click("dialog .primary")
	duel.WantExit(0)
	// A tab that outlives duel offers no way to a start page that is gone.
	library.Until(`document.querySelector(".lone, .toast .bad") && !document.querySelector("a[href$='/start']")`)
	host.WaitText("h1", "duel has stopped")
	audit(t, host, "a start page that has stopped")

	_, url = serveStart(t, home)
	host.Go(url)
	host.Until(fmt.Sprintf("document.querySelector('[name=name]')?.value === %q", hostileName))
	host.Click("[name=resume]")
	waitPlies(host, 2)
}

// backToClosed presses Back once the page before has closed, and waits for that to lead to the start page again.
func backToClosed(page *browser.Page) {
	page.WaitGone(".yours")
	browser.Eval[bool](page, "window.before = true")
	page.Back()
	page.Until(`!window.before && document.querySelector(".desk")`)
}

func TestEveryPageLeadsBackToTheStartPage(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	_, url := serveStart(t, home)
	page := browser.Open(t, url, browser.Laptop)
	page.Click("[name=sprint]")
	waitPhase(page, "playing")
	page.Click("[name=quit]")
	page.Click("dialog .primary")
	page.Wait(".desk:not(:has(.yours))")
	page.Click("[name=zen]")
	waitPhase(page, "playing")
	page.Click("h1 a")
	page.Click("[name=close]")
	page.Click("dialog .primary")
	backToClosed(page)

	// The language is one for all the pages.
	page.Click("[name=library]")
	page.Wait(".review")
	page.Click("dialog .icon-button")
	page.Click("[title=Settings]")
	page.Click("label:has([value=zh-Hans])")
	isSaved := func() bool {
		player, _ := profile.At(home).Player()
		return player.Language == "zh-Hans"
	}
	if !testkit.Eventually(isSaved) {
		t.Fatal("the language is not saved")
	}
	page.Click("dialog .icon-button")
	page.Click("h1 a")
	page.WaitText(".yours", "棋库")
	audit(t, page, "the start page in Chinese")
	page.Click("[name=close]")
	backToClosed(page)

	page.Click("[href=puzzles]")
	page.Wait(".puzzle-set")
	audit(t, page, "the starter puzzles")
	page.Click(".puzzle-set[href='#mate1']")
	page.Wait(".task")
	solution := starter.Puzzles("mate1")[0].Solution[0]
	tap(page, solution.String())
	page.Wait(".feedback.good")
	page.Click(".header .leave")
	page.WaitText(".puzzle-set[href='#mate1'] .quiet", "1/")
	page.Click("h1 a")

	// An invitation that is left open turns the coach off, but a finished game still goes on to its review.
	page.Click(".start.xiangqi [name=here]")
	page.Wait(".invitation")
	page.Click("h1 a")
	page.Click("[href=puzzles]")
	page.Click(".puzzle-set")
	page.Wait(".lone .button.leave")
	audit(t, page, "puzzles that are refused")
	page.Go(url)
	page.Click(".start.xiangqi [name=computer]")
	move(page, "h2e2")
	waitPlies(page, 2)
	page.Click("[name=resign]")
	page.Click("dialog .primary")
	page.Click("[name=review]")
	page.Click(".review [name=leave]")
	page.Wait(".desk .saved")
}

// forwardPort opens a port that leads to whichever address the value holds. So one duel can take another's place with
// no moment in which the port is free.
func forwardPort(t *testing.T, target *atomic.Value) string {
	server := httptest.NewServer(&httputil.ReverseProxy{
		Transport: &http.Transport{DisableKeepAlives: true},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme = "http"
			r.Out.URL.Host = target.Load().(string)
		},
	})
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheLastLessonLeadsToTheStartPagesPuzzlesUntilAnotherDuelHasItsPort(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	finishCourse(t, home)
	_, url := serveStart(t, home)
	page := browser.Open(t, url, browser.Laptop)
	page.Click("[name=library]")
	page.Wait(".review")

	// The library has a server of its own, which has the lessons but not the starter puzzles.
	var target atomic.Value
	target.Store(browser.Eval[string](page, "location.host"))
	lessons := forwardPort(t, &target) + browser.Eval[string](page, `new URL("lessons", location).pathname`)
	page.Go(lessons)
	page.Click(".standing .primary")
	page.Wait(".puzzle-set")

	page.Go(lessons)
	page.Wait(".standing .primary")
	_, otherURL := serveStart(t, t.TempDir())
	target.Store(strings.Split(otherURL, "/")[2])
	page.WaitGone(".standing .primary, a[href$='/start']")
}
