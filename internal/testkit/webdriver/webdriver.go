// Package webdriver drives Firefox and WebKit through duel's pages, with the mouse, a finger and keys.
//
// Each [Page] has a browser and a proxy of its own. The test's clean-up ends both, and waits for their goroutines.
package webdriver

import "testing"

// Browser is a kind of browser.
type Browser struct {
	Name string
	// Touch reports whether its driver can make touches.
	Touch bool

	start func(t testing.TB, device Device) session
}

// The browsers.
var (
	Firefox = Browser{Name: "Firefox", Touch: true, start: startFirefox}
	WebKit  = Browser{Name: "WebKit", start: startWebKit}
)

// Device is a person's screen, in CSS pixels.
type Device struct {
	Width, Height int
	// Touch has a finger do the pointing, in a browser that can make touches.
	Touch bool
}

// The usual devices, less the browser's own bars.
var (
	Laptop = Device{Width: 1366, Height: 680}
	Phone  = Device{Width: 390, Height: 664, Touch: true}
)

// session is a running browser with one tab. Firefox speaks WebDriver BiDi, and WebKit the classic protocol.
type session interface {
	navigate(url string) error
	// evaluate gives the value of a JavaScript expression, which must be a promise of a string.
	evaluate(expression string) (string, error)
	// perform makes the actions of one input source, which both protocols write alike.
	perform(source object) error
	screenshot() (png []byte, err error)
	faults() []string
}

// object is a JSON object.
type object = map[string]any
