package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/duel/duel/internal/testkit"
)

// firefoxPrefs is a profile's user.js. It lacks the proxy's port, and the kind of pointer.
const firefoxPrefs = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("dom.security.https_first", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("ui.primaryPointerCapabilities", %[2]d);
user_pref("ui.allPointerCapabilities", %[2]d);
user_pref("ui.useOverlayScrollbars", 1);
user_pref("dom.w3c_touch_events.enabled", 1);
`

// The kinds of pointer, as Firefox's bits: coarse, or fine and able to hover.
const finger, mouse = 1, 6

var bidiAddress = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\n`)

// firefox is a session in WebDriver BiDi, which Firefox speaks with no driver.
type firefox struct {
	socket *websocket.Conn
	lastID int
	tab    string
	thrown []string
}

func startFirefox(t testing.TB, device Device) session {
	t.Helper()
	path := testkit.Program(t, "firefox-esr", "firefox")
	home := newHome(t)
	_, port, _ := net.SplitHostPort(serve(t, newProxy()))
	pointer := mouse
	if device.Touch {
		pointer = finger
	}
	prefs := fmt.Appendf(nil, firefoxPrefs, port, pointer)
	if err := os.WriteFile(filepath.Join(home, "user.js"), prefs, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
	cmd.Env = []string{"MOZ_CRASHREPORTER_DISABLE=1"}
	address, err := run(t, home, cmd).await(bidiAddress)
	if err != nil {
		t.Fatal(err)
	}
	socket, _, err := websocket.Dial(t.Context(), address+"/session", nil) //nolint:bodyclose // Dial does that.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	f := &firefox{socket: socket}
	if err := f.openTab(device); err != nil {
		t.Fatalf("starting Firefox: %v", err)
	}
	return f
}

func (f *firefox) openTab(device Device) error {
	if err := f.call("session.new", object{"capabilities": object{}}, nil); err != nil {
		return err
	}
	// In the first tab, the address bar would keep the focus.
	var created struct{ Context string }
	if err := f.call("browsingContext.create", object{"type": "tab"}, &created); err != nil {
		return err
	}
	f.tab = created.Context
	tabs := []string{f.tab}
	viewport := object{"width": device.Width, "height": device.Height}
	return errors.Join(
		f.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": tabs}, nil),
		f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": viewport}, nil),
	)
}

// call sends a command and waits for its answer. It notes the errors that the page reports meanwhile.
func (f *firefox) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*testkit.Timeout)
	defer cancel()
	f.lastID++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Type, Text string }
		}
		if err := wsjson.Read(ctx, f.socket, &reply); err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		switch {
		case reply.Params.Type == "javascript":
			if !isLostSocket(reply.Params.Text) {
				f.thrown = append(f.thrown, reply.Params.Text)
			}
		case reply.ID != f.lastID:
			continue
		case reply.Error != "":
			return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

func (f *firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(expression string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	params := object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}
	err := f.call("script.evaluate", params, &outcome)
	if outcome.ExceptionDetails != nil {
		return "", errors.New(strings.TrimSpace(outcome.ExceptionDetails.Text))
	}
	return outcome.Result.Value, err
}

func (f *firefox) perform(source object) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}

func (f *firefox) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.tab}, &picture)
	return picture.Data, err
}

func (f *firefox) faults() []string {
	_ = f.call("session.status", object{}, nil) // Reports are read only during a call.
	return f.thrown
}

// isLostSocket tells a socket that broke, which Firefox reports as a script's error. The pages connect again.
func isLostSocket(report string) bool {
	return strings.Contains(report, " ws://") && !strings.Contains(report, "Content-Security-Policy")
}
