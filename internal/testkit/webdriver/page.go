package webdriver

import (
	"encoding/json"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/element"
)

// Page is one person's tab. Any failure ends the test.
type Page struct {
	element.Waits

	t       testing.TB
	session session
	touch   bool
}

// Open starts a browser at an address. The test fails if a script there throws, or breaks the content security policy.
func (b Browser) Open(t testing.TB, url string, device Device) *Page {
	t.Helper()
	testkit.Heavy(t, b.Name)
	p := &Page{t: t, session: b.start(t, device), touch: device.Touch && b.Touch}
	p.Waits = element.NewWaits(t, p.Until)
	t.Cleanup(func() {
		for _, fault := range p.Faults() {
			t.Errorf("the page's console says: %s", fault)
		}
	})
	p.Go(url)
	return p
}

// Faults lists the uncaught errors so far, and the breaches of the content security policy.
func (p *Page) Faults() []string { return p.session.faults() }

// Go loads another address in the tab.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.must(p.session.navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	Eval[bool](p, "window.stale = true, setTimeout(() => location.reload(), 50), true")
	p.Until("!window.stale")
}

// Back presses the browser's Back button. It does not wait, since a page that was cached never loads.
func (p *Page) Back() {
	p.t.Helper()
	Eval[bool](p, "setTimeout(() => history.back(), 50), true")
}

// Screenshot returns what is on the screen, as PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	p.Until("document.fonts.status === 'loaded' && [...document.images].every(image => image.complete)")
	// WebKit's picture is of the last frame that it has shown.
	Eval[any](p, "(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()")
	png, err := p.session.screenshot()
	p.must(err)
	return png
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := try[T](p, expression)
	p.must(err)
	return value
}

func try[T any](p *Page, expression string) (value T, err error) {
	text, err := p.session.evaluate("(async () => JSON.stringify(await (" + expression + ") ?? null))()")
	if err != nil {
		return value, err
	}
	err = json.Unmarshal([]byte(text), &value)
	return value, err
}

// Until waits for a JavaScript expression to be true. An error is no answer yet, since one page may be giving way to
// another.
func (p *Page) Until(expression string) {
	p.t.Helper()
	var holds bool
	var err error
	testkit.Eventually(func() bool {
		holds, err = try[bool](p, "Boolean(await ("+expression+"))")
		return holds
	})
	if !holds {
		shown, _ := try[string](p, `document.body.innerText.replace(/\s+/g, " ")`)
		p.t.Fatalf("this never came true: %s\nThe last error: %v\nThe page says: %s", expression, err, shown)
	}
}

// Texts returns the text of each matching element, without waiting.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, element.Texts(selector))
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
