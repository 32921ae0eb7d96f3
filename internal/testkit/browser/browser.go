// Package browser drives a headless Chromium through duel's pages, with the mouse, a finger and keys.
package browser

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/duel/duel/internal/testkit"
)

// Browser is a running Chromium.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// shared is the Chromium that all of a package's tests use, if the package has asked for that.
var shared struct {
	sync.Mutex
	wanted bool
	ctx    context.Context
	stop   func()
}

// Share makes one Chromium serve every test until stop is called, since starting it costs as much as a
// test. Each page still has its own cookies and storage. Call it in TestMain.
func Share() (stop func()) {
	shared.wanted, shared.stop = true, func() {}
	return func() { shared.stop() }
}

// Start runs Chromium until the end of the test. DUEL_CHROMIUM names one that is not on the PATH.
func Start(t testing.TB) *Browser {
	t.Helper()
	if !shared.wanted {
		ctx, stop := launch(t)
		t.Cleanup(stop)
		return &Browser{t: t, ctx: ctx}
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx == nil {
		shared.ctx, shared.stop = launch(t)
	}
	return &Browser{t: t, ctx: shared.ctx}
}

func launch(t testing.TB) (ctx context.Context, stop func()) {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Each window would otherwise draw its unseen address bar in processes that cost more than the page.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("no-proxy-server", true),
		// No name is looked up. InsecureHost stands for a friend's address, which unlike loopback is no secure context.
		chromedp.Flag("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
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

// InsecureHost is a name for 127.0.0.1 under which pages lack what plain HTTP on a network lacks.
const InsecureHost = "friend.test"

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("DUEL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "Chromium (on the PATH, or named by DUEL_CHROMIUM)")
	return ""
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
}

// The usual devices, less the browser's own bars.
var (
	Laptop = Device{Width: 1366, Height: 680, Scale: 1}
	Phone  = Device{Width: 390, Height: 664, Scale: 1, Touch: true}
)
