package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

// A page with one button, which counts its clicks, and a script that disturbs the first press.
const disturbedButton = `<!doctype html>
<meta name="viewport" content="width=device-width">
<body><button style="margin: 50px" onclick="clicks++">Go</button></body>
<script>
	var clicks = 0;
	const button = document.querySelector("button");
	const once = (target, kind, disturb) => target.addEventListener(kind, disturb, {once: true, capture: true});
	%s
</script>`

func TestAClickLandsOnceWhateverDisturbsThePress(t *testing.T) {
	t.Cleanup(Close)
	disturbances := map[string]string{
		"nothing":        ``,
		"moved before":   `once(window, "pointerdown", () => button.style.marginTop = "300px")`,
		"moved meantime": `once(button, "pointerdown", () => button.style.marginTop = "300px")`,
		"drawn anew":     `once(button, "pointerdown", () => button.replaceWith(button.cloneNode(true)))`,
		"swallowed":      `once(window, "click", event => event.stopImmediatePropagation())`,
	}
	for name, script := range disturbances {
		for _, device := range []Device{Laptop, Phone} {
			t.Run(fmt.Sprintf("%s, touch %t", name, device.Touch), func(t *testing.T) {
				server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					fmt.Fprintf(w, disturbedButton, script)
				}))
				t.Cleanup(server.Close)
				page := Open(t, server.URL, device)
				page.Click("button")
				if clicks := Eval[int](page, "clicks"); clicks != 1 {
					t.Errorf("got %d clicks, want 1", clicks)
				}
			})
		}
	}
}
