package pages

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/tetris/replay"
)

// storedFile gives the text of a file that duel has written somewhere under a home.
func storedFile(home, name string) string {
	var text []byte
	_ = filepath.WalkDir(home, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == name {
			text, _ = os.ReadFile(path)
		}
		return nil
	})
	return string(text)
}

func TestTetrisAloneKeepsItsGameItsBestAndItsSettings(t *testing.T) {
	home := t.TempDir()
	duel, url := servePage(t, home, "tetris", "play", "--seed", "1")
	page := browser.Open(t, url, browser.Laptop)
	waitPhase(page, "playing")
	dropPieces(page, 3)
	page.Press("p")
	waitPhase(page, "paused")
	paused := checksums(page)
	audit(t, page, "a paused game")

	page.Click("[aria-label=Settings]")
	page.Click("[name=palette][value=colour-blind]")
	page.Click("[name=bind_hard_drop]")
	page.WaitText("[name=bind_hard_drop]", "Any key")
	page.Press("j")
	page.WaitText(".keys button", "J")
	audit(t, page, "the settings")
	if !testkit.Eventually(func() bool { return strings.Contains(storedFile(home, "settings.toml"), "KeyJ") }) ||
		!strings.Contains(storedFile(home, "settings.toml"), `palette = "colour-blind"`) {
		t.Errorf("the settings file has:\n%s", storedFile(home, "settings.toml"))
	}

	page.Reload()
	waitPhase(page, "paused")
	expect(t, "the well after a reload", checksums(page), paused...)
	page.Press(kb.Enter)
	waitPhase(page, "playing")
	page.Press(strings.Repeat("j", 20))
	page.WaitText(".sheet h2", "Game over")
	page.WaitText(".sheet", "New personal best!")
	score := page.Texts("[data-figure=score] dd")[0]
	if bests := storedFile(home, "tetris-bests.json"); !strings.Contains(bests, `"score": `+score) {
		t.Errorf("the page scored %s, and the bests are %s", score, bests)
	}
	page.Click(".history summary")
	expect(t, "the history of bests", page.Texts(".history b"), score)
	page.Click("[name=quit]")
	duel.WantExit(0, "The replay is in")
}

func TestAReplayHasTheSameChecksumsNativelyAndInWebAssembly(t *testing.T) {
	bots := testkit.Start(t, "tetris", "play", "--bot", "8", "--against", "7", "--rounds", "2", "--seed", "5",
		"--ui", "json")
	file := bots.Expect("end").Text("file")
	native, err := replay.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	_, url := servePage(t, t.TempDir(), "tetris", "replay", file)
	page := browser.Open(t, url, browser.Laptop)
	page.Click("[name=pause]")
	page.Wait("[name=pause][aria-label=Resume]")
	audit(t, page, "a replay")
	const moments = 25
	for moment := range moments + 1 {
		tick := native.Length() * moment / moments
		native.Seek(tick)
		view := native.View()
		want := fmt.Sprintf("%08x %08x", view.Sides[0].Well.Checksum(), view.Sides[1].Well.Checksum())
		browser.Eval[bool](page, fmt.Sprintf(`(slider => (slider.value = %d, slider.dispatchEvent(new Event("input"))))(
			document.querySelector("[name=position]"))`, tick))
		page.Wait(fmt.Sprintf(".tally[data-checksums=%q]", want))
	}
	page.WaitText(".sheet h2", "wins")
}

func TestAPhonePlaysAScriptByTouchThroughEveryOutage(t *testing.T) {
	host, listening := tetrisHost(t, "--seed", "3")
	first := visitTetris(t, listening.Text("link"), hostileName, browser.Phone)
	first.Wait("[name=ready]")
	audit(t, first, "the ready step")
	startRound(first)
	first.Click("[data-move=left]")
	first.Click("[data-move=hard_drop]")
	waitPieces(first, 1)

	setHidden(first, true)
	wake := first.Freeze()
	wake()
	setHidden(first, false)
	first.Reload()
	waitPhase(first, "playing")
	waitPieces(first, 1)

	second := first.NewTab(browser.Eval[string](first, "location.href"))
	first.WaitText(".sheet h2", "another tab")
	waitPhase(second, "playing")
	second.Click("[data-move=hard_drop]")
	waitPieces(second, 2)
	loseByScript(host)
	sameEnding(t, second, host, "guest", hostileName+" wins")
	second.WaitText("body", "The game has closed") // That line moves the button.
	downloaded := endOfReplay(t, downloadReplay(t, second))
	if got := fmt.Sprintf("%08x", downloaded.Sides[1].Well.Checksum()); got != checksums(second)[0] {
		t.Errorf("the downloaded replay ends on the well %s, and the page on %s", got, checksums(second)[0])
	}
}

var invitedBy = regexp.MustCompile(`http://127\.0\.0\.1:\d+/tetris\S*#\S+`)

func TestAHostsPagePlaysABrowserWhileAPageWatchesAndAHiddenTabIsWaitedFor(t *testing.T) {
	duel, url := servePage(t, t.TempDir(), "tetris", "host", "--listen", "127.0.0.1:0", "--name", "Lan")
	host := browser.Open(t, url, browser.Laptop)
	host.Wait(".qr")
	audit(t, host, "the invitation")
	link := invitedBy.FindString(host.Texts(".copy-field code")[0])
	guest := browser.Open(t, testkit.FromAfar(link), browser.Laptop)
	guest.Fill("[name=name]", "Bo")
	audit(t, guest, "the form for joining Tetris")
	guest.Click("[name=join]")
	host.Click("[name=spectators]")
	host.Wait("dialog code")
	audit(t, host, "the spectators' invitation")
	watchLink := host.Texts("dialog code")[0]
	host.Press(kb.Escape)
	_, watchURL := servePage(t, t.TempDir(), "tetris", "watch", watchLink)
	watcher := browser.Open(t, watchURL, browser.Laptop)

	guest.Fill("[name=chat]", "good luck")
	guest.Press(kb.Enter)
	host.WaitText(".said", "Bo good luck")
	guest.Click("[name=ready]")
	startRound(host)
	setHidden(guest, true)
	host.WaitText(".sheet h2", "Waiting for Bo")
	setHidden(guest, false)
	waitPhase(host, "playing")

	left := host
	host = browser.Open(t, url, browser.Laptop)
	left.WaitText(".sheet h2", "another tab")
	waitPhase(host, "playing")
	host.Press(strings.Repeat(" ", 30))
	for _, page := range []*browser.Page{host, guest, watcher} {
		page.WaitText(".sheet h2", "Bo wins")
	}
	expect(t, "the spectator's wells", checksums(watcher), checksums(host)...)
	duel.Signal(os.Interrupt)
	guest.WaitText(".sheet", "The game has closed")
	host.WaitText(".sheet", "The game has closed")
	duel.AwaitStderr("The replay is in")
}

func TestAnInvitationThatIsClosedBeforeAnyoneComesListsNoPlayers(t *testing.T) {
	duel, url := servePage(t, t.TempDir(), "tetris", "host", "--listen", "127.0.0.1:0")
	page := browser.Open(t, url, browser.Laptop)
	page.Wait(".qr")
	duel.Signal(os.Interrupt)
	page.WaitText(".sheet", "The game has closed")
	expect(t, "the players", page.Texts(".standings tr"))
}

func TestTheInvitationOfEitherGameShowsItsNotes(t *testing.T) {
	for _, game := range []string{"xiangqi", "tetris"} {
		_, url := servePage(t, t.TempDir(), game, "host", "--open", "--listen", "127.0.0.1:0")
		browser.Open(t, url, browser.Phone).WaitText(".invitation-note", "the first to come takes the seat")
	}
}

func TestAGuestsOwnPagePlaysOverUDP(t *testing.T) {
	host, listening := tetrisHost(t)
	duel, url := servePage(t, t.TempDir(), "join", listening.Text("link"), "--name", "Mei")
	page := browser.Open(t, url, browser.Laptop)
	startRound(page)
	dropPieces(page, 2)
	loseByScript(host)
	sameEnding(t, page, host, "guest", "Mei wins")
	duel.WantExit(0, "The replay is in")
}

// A host on loopback asks no router, and the tests' servers are nowhere.
func TestTheTetrisPageShowsThePathOfAnInternetGame(t *testing.T) {
	_, listening := tetrisHost(t, "--internet")
	_, url := servePage(t, t.TempDir(), "join", listening.Text("addr"), "--code", listening.Text("code"))
	browser.Open(t, url, browser.Laptop).WaitText(".link", "direct")
}
