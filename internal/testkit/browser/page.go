package browser

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/element"
)

// Page is one person's tab, with storage of its own. Any failure ends the test.
type Page struct {
	element.Waits

	t      testing.TB
	ctx    context.Context
	device Device
}

// unpainted spares Chromium the pictures, and changes no box and no text.
const unpainted = `{
	const sheet = new CSSStyleSheet();
	sheet.insertRule("* { box-shadow: none !important }");
	sheet.insertRule(".board svg, .diagram > *, .piece-icon > * { visibility: hidden }");
	document.adoptedStyleSheets = [sheet];
}`

// Open loads an address. The test fails if a script there throws, or breaks the content security policy.
func Open(t testing.TB, url string, device Device) *Page {
	t.Helper()
	return open(chromium(t), t, url, device, chromedp.WithNewBrowserContext())
}

// NewTab opens an address in another tab of the same person's browser, which shares its storage.
func (p *Page) NewTab(url string) *Page {
	p.t.Helper()
	return open(p.ctx, p.t, url, p.device)
}

func open(parent context.Context, t testing.TB, url string, device Device, options ...chromedp.ContextOption) *Page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p := &Page{t: t, ctx: ctx, device: device}
	p.Waits = element.NewWaits(t, p.Until)
	var watcher sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		watcher.Wait()
	})
	messages := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the page's console says: %s", message.Text)
			}
		}
	})

	screen := []chromedp.EmulateViewportOption{chromedp.EmulateScale(device.Scale)}
	if device.Touch {
		screen = append(screen, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	scheme := "light"
	if device.Dark {
		scheme = "dark"
	}
	motion := "reduce"
	if device.Motion {
		motion = "no-preference"
	}
	p.do(chromedp.EmulateViewport(device.Width, device.Height, screen...))
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion},
		},
	})
	call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
		UserAgent: "Chromium", AcceptLanguage: cmp.Or(device.Language, "en"),
	})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	// Each request and each message of a socket would be reported, and no test looks at them.
	call(p, network.Disable, cdp.Empty{})
	call(p, css.Disable, cdp.Empty{})
	call(p, dom.Disable, cdp.Empty{})
	if !device.Painted {
		call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: unpainted})
	}
	p.Go(url)
	return p
}

// Go loads another address in the tab.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
}

// Back presses the browser's Back button. It does not wait, since a page that was cached never loads.
func (p *Page) Back() {
	p.t.Helper()
	_, err := try(p, chromedp.Evaluate[bool]("history.back(), true"))
	if err != nil && !navigated.MatchString(err.Error()) {
		p.t.Fatalf("Chromium: %v", err)
	}
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Until waits for a JavaScript expression to be true.
func (p *Page) Until(expression string) {
	p.t.Helper()
	await[bool](p, "Boolean("+expression+")")
}

// await waits for an expression to have a value that is not falsy. The page does the waiting, a second at a
// time, since each question from here costs three processes some work.
func await[T any](p *Page, expression string) T {
	p.t.Helper()
	script := `(async () => {
		const end = performance.now() + 1000;
		while (performance.now() < end) {
			const value = ` + expression + `;
			if (value) return [value];
			await new Promise(resolve => setTimeout(resolve, 20));
		}
		return [];
	})()`
	var value []T
	cameTrue := testkit.Eventually(func() bool {
		var err error
		value, err = try(p, chromedp.Evaluate[[]T](script, chromedp.EvalAwaitPromise))
		if err != nil && !navigated.MatchString(err.Error()) {
			p.t.Fatalf("Chromium: %v", err)
		}
		return len(value) > 0
	})
	if !cameTrue {
		shown := strings.Join(strings.Fields(Eval[string](p, "document.body.innerText")), " ")
		p.t.Fatalf("this never came true: %s\nThe page says:\n%s", expression, shown)
	}
	return value[0]
}

// navigated matches the errors of a page that gives way to another. The next one can answer the question.
var navigated = regexp.MustCompile("navigated or closed|context was destroyed|Promise was collected")

// Texts returns the text of each matching element, without waiting.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, element.Texts(selector))
}

func (p *Page) settle() {
	p.t.Helper()
	p.Until("document.fonts.status === 'loaded' && document.getAnimations().length === 0")
}

func (p *Page) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, action)
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := try(p, action)
	if err != nil {
		p.t.Fatalf("Chromium: %v", err)
	}
	return result
}

func try[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, testkit.Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}
