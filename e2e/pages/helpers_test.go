package pages

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"go.uber.org/goleak"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(suite{m}) }

// suite ends Chromium after the tests, and before goleak looks for goroutines.
type suite struct{ *testing.M }

func (s suite) Run() int {
	defer browser.Close()
	return s.M.Run()
}

// serve runs a Xiangqi command with its page in the browser, and returns the page's address.
func serve(t *testing.T, home string, args ...string) (*testkit.Process, string) {
	t.Helper()
	return servePage(t, home, append([]string{"xiangqi"}, args...)...)
}

// servePage is serve for any command.
func servePage(t testing.TB, home string, args ...string) (*testkit.Process, string) {
	t.Helper()
	return testkit.ServePage(t, home, slices.Concat(args, []string{"--ui", "web"})...)
}

func hotSeat(t *testing.T, device browser.Device, args ...string) *browser.Page {
	t.Helper()
	_, url := serve(t, t.TempDir(), append([]string{"play", "--hotseat"}, args...)...)
	page := browser.Open(t, url, device)
	page.Wait(".my-turn")
	return page
}

// scriptedHost is [testkit.ScriptedHost] for Xiangqi.
func scriptedHost(t *testing.T, home string, args ...string) (*testkit.Process, testkit.Event) {
	t.Helper()
	return testkit.ScriptedHost(t, home, "xiangqi", args...)
}

// inviteLink is the link as a friend on another machine gets it.
func inviteLink(addr, code string) string { return testkit.FromAfar("http://" + addr + "/#" + code) }

func takeSeat(page *browser.Page, name string) {
	page.WaitText("[name=join]", "Take the seat")
	page.Fill("[name=name]", name)
	page.Click("[name=join]")
	page.Wait(".board")
}

func expectMove(t *testing.T, duel *testkit.Process, want string) {
	t.Helper()
	if got := duel.Expect("move").Text("move"); got != want {
		t.Fatalf("the next move is %s, want %s", got, want)
	}
}

func point(name string) string { return "[data-point=" + name + "]" }

func piece(what, at string) string {
	return fmt.Sprintf(".piece:not(.gone)[data-piece=%q][data-at=%s]", what, at)
}

func drag(page *browser.Page, move string) { page.Drag(point(move[:2]), point(move[2:])) }

func typeMove(page *browser.Page, text string) {
	page.Fill("[name=move]", text)
	page.Press(kb.Enter)
}

func waitPlies(page *browser.Page, count int) {
	page.Until(fmt.Sprintf("document.querySelectorAll('.moves li button').length === %d", count))
}

// marked lists the points that carry a mark, in order.
func marked(page *browser.Page, mark string) []string {
	return browser.Eval[[]string](page,
		"[...document.querySelectorAll('.marks ."+mark+"')].map(e => e.dataset.at).sort()")
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// audit checks a page with axe-core, and that it fits the screen and has all its words.
// A deep run checks the other theme too.
func audit(t *testing.T, page *browser.Page, what string) {
	t.Helper()
	// A hub's name comes after the rest of its page.
	page.Until(`[...document.querySelectorAll("h1")].every(title => title.textContent.trim())`)
	for _, finding := range page.Audit() {
		t.Errorf("axe-core on %s: %s", what, finding)
	}
	if testkit.Deep() {
		const swapTheme = `(set => set.theme = set.theme === "dark" ? "light" : "dark")(
			document.documentElement.dataset)`
		browser.Eval[string](page, swapTheme)
		for _, finding := range page.Audit() {
			t.Errorf("axe-core on %s, in the other theme: %s", what, finding)
		}
		browser.Eval[string](page, swapTheme)
	}
	const tooWide = "document.documentElement.scrollWidth > visualViewport.width * visualViewport.scale + 1"
	if browser.Eval[bool](page, tooWide) {
		t.Errorf("%s is wider than the screen", what)
	}
	const key = `/\b(front|page|well|link|study|arcade|start|practice|puzzle)\.[a-z_]+\b/`
	if browser.Eval[bool](page, key+".test(document.body.innerText)") {
		t.Errorf("%s shows a key in place of its words", what)
	}
}

// catchDownloads makes the page put the text of a file in window.downloaded, in place of saving it.
func catchDownloads(page *browser.Page) {
	browser.Eval[bool](page, `URL.createObjectURL = blob => (blob.text().then(text => window.downloaded = text), "#"),
		HTMLAnchorElement.prototype.click = () => {}, true`)
}

// knock is what only the sound of a piece asks of the browser, and tone what every sound does.
const knock, tone = "createBufferSource", "createOscillator"

// countSounds makes the page count its knocks or tones in window.sounds.
func countSounds(page *browser.Page, kind string) {
	browser.Eval[int](page, fmt.Sprintf(`{
		const create = AudioContext.prototype.%s;
		AudioContext.prototype.%[1]s = function () { window.sounds++; return create.call(this); };
		window.sounds = 0;
	}`, kind))
}
