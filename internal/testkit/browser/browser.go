// Package browser drives a headless Chromium through duel's pages, with the mouse, a finger and keys.
//
// Each [Page] watches its console on a goroutine that the test's clean-up waits for. Chromium's own goroutines
// end in [Close]. A lock guards its start.
package browser

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/duel/duel/internal/testkit"
)

// running is the Chromium that all of a package's tests use, since starting it costs as much as a test.
var running struct {
	sync.Mutex
	ctx  context.Context
	stop func()
}

// Close ends Chromium, which the first [Open] has started. Defer it in TestMain.
func Close() {
	if running.stop != nil {
		running.stop()
	}
}

func chromium(t testing.TB) context.Context {
	t.Helper()
	testkit.Heavy(t, "Chromium")
	running.Lock()
	defer running.Unlock()
	if running.ctx == nil {
		running.ctx, running.stop = launch(t)
	}
	return running.ctx
}

func launch(t testing.TB) (ctx context.Context, stop func()) {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(t)),
		chromedp.DisableGPU,
		// Drawing is most of the work, and this does a quarter of it. Layout keeps each device's own size and scale.
		chromedp.Flag("force-device-scale-factor", "0.5"),
		chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("disable-audio-output", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Each window would otherwise draw its unseen address bar in processes that cost more than the page.
		chromedp.Flag("disable-features",
			"Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("no-proxy-server", true),
		// No name is looked up.
		chromedp.Flag("host-resolver-rules",
			"MAP "+testkit.InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		stop()
		t.Fatalf("starting Chromium: %v", err)
	}
	return ctx, stop
}

// find prefers the headless shell, which has no windows to keep and so costs less.
func find(t testing.TB) string {
	t.Helper()
	if named := os.Getenv("DUEL_CHROMIUM"); named != "" {
		return testkit.Program(t, named)
	}
	return testkit.Program(t, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
}

// Device is the screen and the settings of a person's browser.
type Device struct {
	Width, Height int64
	// Scale is the number of pixels to a CSS pixel.
	Scale float64
	Touch bool
	// Language is the Accept-Language header. The default is English.
	Language string
	Dark     bool
	// Motion turns animations on. They are off by default, since drawing them takes most of a test's time.
	Motion bool
	// Painted draws the pieces, the wood and the shadows, as a screenshot needs. Otherwise they are only laid out.
	Painted bool
}

// The usual devices, less the browser's own bars.
var (
	Laptop = Device{Width: 1366, Height: 680, Scale: 1}
	Phone  = Device{Width: 390, Height: 664, Scale: 1, Touch: true}
)
