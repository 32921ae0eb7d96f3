package browsers

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/webdriver"
)

// forgiving is a test that does not fail for a page's faults.
type forgiving struct{ testing.TB }

func (forgiving) Errorf(string, ...any) {}

// The other tests count on this, and a new version of a browser could end it unnoticed.
func TestEachBrowserReportsAPagesFaults(t *testing.T) {
	needDeep(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/faulty.js" {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `Promise.reject(new Error("rejected")); throw new Error("thrown");`)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		_, _ = io.WriteString(w, `<!doctype html><head><script src="faulty.js"></script><script>1</script>`)
	}))
	t.Cleanup(server.Close)
	for _, browser := range browsers {
		t.Run(browser.Name, func(t *testing.T) {
			page := browser.Open(forgiving{t}, server.URL, webdriver.Laptop)
			testkit.Eventually(func() bool { return len(page.Faults()) >= 3 })
			testkit.WantText(t, strings.Join(page.Faults(), "\n"), "rejected", "thrown", "Content-Security-Policy")
		})
	}
}
