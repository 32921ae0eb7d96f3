package webdriver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/duel/duel/internal/testkit"
)

// webKitTries allows for another program that takes a port first, and for a start that is slower than the driver likes.
const webKitTries = 4

var displayNumber = regexp.MustCompile(`(?m)^(\d+)\n`)

// gtkFiles turn animations off, and shrink the toolbar, which would keep the window wider than a phone.
var gtkFiles = fstest.MapFS{
	"settings.ini": {Data: []byte("[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n")},
	"gtk.css":      {Data: []byte("* { min-width: 0; padding: 0; margin: 0 }")},
}

// webKit is a session of WebKitWebDriver, which runs WebKitGTK's MiniBrowser on a display of its own.
type webKit struct {
	*watcher
	driver *program
	client http.Client
	// url is the driver's, and later the session's.
	url string
}

func startWebKit(t testing.TB, device Device) session {
	t.Helper()
	driver := testkit.Program(t, "WebKitWebDriver")
	display := startDisplay(t, device)
	watch := &watcher{next: newProxy()}
	proxy := serve(t, watch)
	var failures error
	for range webKitTries {
		w := startDriver(t, driver, display)
		w.watcher = watch
		err := w.openWindow(proxy, device)
		if err == nil {
			return w
		}
		failures = errors.Join(failures, fmt.Errorf("%w\n%s", err, w.driver.output()))
	}
	t.Fatalf("starting WebKit: %v", failures)
	return nil
}

// startDisplay runs an X server, and returns its name.
func startDisplay(t testing.TB, device Device) string {
	t.Helper()
	xvfb := testkit.Program(t, "Xvfb")
	// With no window manager, the focus is under the pointer, which starts in the middle of the screen.
	screen := fmt.Sprintf("%dx%dx24", device.Width, device.Height+100)
	// It picks a free number. With only an abstract socket, it leaves no file behind.
	cmd := exec.Command(xvfb, "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-noreset",
		"-screen", "0", screen)
	number, err := run(t, newHome(t), cmd).await(displayNumber)
	if err != nil {
		t.Fatal(err)
	}
	return ":" + number
}

func startDriver(t testing.TB, path, display string) *webKit {
	t.Helper()
	// The driver cannot choose a port itself.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	listener.Close()
	_, port, _ := net.SplitHostPort(address)
	cmd := exec.Command(path, "--host=127.0.0.1", "--port="+port)
	cmd.Env = []string{
		"DISPLAY=" + display,
		"NO_AT_BRIDGE=1", "GTK_A11Y=none", "GSETTINGS_BACKEND=memory",
		// With no graphics card, these are the cheap ways to draw.
		"WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", "GSK_RENDERER=cairo",
	}
	home := newHome(t)
	if err := os.CopyFS(filepath.Join(home, ".config", "gtk-3.0"), gtkFiles); err != nil {
		t.Fatal(err)
	}
	return &webKit{
		driver: run(t, home, cmd),
		client: http.Client{Timeout: 2 * testkit.Timeout, Transport: &http.Transport{DisableKeepAlives: true}},
		url:    "http://" + address,
	}
}

func (w *webKit) openWindow(proxy string, device Device) error {
	testkit.Eventually(func() bool { return w.driver.hasExited() || w.call("GET", "/status", nil, nil) == nil })
	if w.driver.hasExited() {
		return errors.New("the driver has stopped")
	}
	capabilities := object{
		"proxy": object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
	}
	var created struct{ SessionID string }
	params := object{"capabilities": object{"alwaysMatch": capabilities}}
	if err := w.call("POST", "/session", params, &created); err != nil {
		return err
	}
	w.url += "/session/" + created.SessionID
	return w.resize(device)
}

// resize makes the window as much larger than the device as its bars need.
func (w *webKit) resize(device Device) error {
	var bars int
	if err := w.call("POST", "/execute/sync", script("outerHeight - innerHeight"), &bars); err != nil {
		return err
	}
	return w.call("POST", "/window/rect", object{"width": device.Width, "height": device.Height + bars}, nil)
}

func script(expression string) object {
	return object{"script": "return " + expression, "args": []any{}}
}

func (w *webKit) call(method, path string, params object, result any) error {
	body, _ := json.Marshal(params) // They are strings and numbers.
	request, err := http.NewRequest(method, w.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (w *webKit) navigate(url string) error { return w.call("POST", "/url", object{"url": url}, nil) }

func (w *webKit) evaluate(expression string) (value string, err error) {
	err = w.call("POST", "/execute/sync", script(expression), &value)
	return value, err
}

func (w *webKit) perform(source object) error {
	return w.call("POST", "/actions", object{"actions": []object{source}}, nil)
}

func (w *webKit) screenshot() (png []byte, err error) {
	err = w.call("GET", "/screenshot", nil, &png)
	return png, err
}
