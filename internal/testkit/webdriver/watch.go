package webdriver

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// The paths that a watcher answers, at every origin, since a page's policy allows no other origin.
const watchPath, faultPath = "/watcher.js", "/watcher/fault"

const watchScript = `{
	const report = body => fetch("` + faultPath + `", {method: "POST", body, keepalive: true}).catch(() => {});
	addEventListener("error", event => report(event.message));
	addEventListener("unhandledrejection", event => report(String(event.reason)));
	addEventListener("securitypolicyviolation", event =>
		report("Content-Security-Policy: " + event.violatedDirective + " " + event.blockedURI));
}`

// watcher stands before the proxy, and adds a script to each page that reports its faults. WebKit shows its console
// to no driver.
type watcher struct {
	next     http.Handler
	mu       sync.Mutex
	reported []string
}

func (w *watcher) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == watchPath:
		reply.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(reply, watchScript)
	case r.URL.Path == faultPath:
		fault, _ := io.ReadAll(r.Body)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.reported = append(w.reported, string(fault))
	case strings.HasPrefix(r.Header.Get("Accept"), "text/html"):
		w.servePage(reply, r)
	default:
		w.next.ServeHTTP(reply, r)
	}
}

func (w *watcher) servePage(reply http.ResponseWriter, r *http.Request) {
	r.Header.Del("Accept-Encoding")
	page := httptest.NewRecorder()
	w.next.ServeHTTP(page, r)
	maps.Copy(reply.Header(), page.Header())
	reply.Header().Del("Content-Length")
	reply.WriteHeader(page.Code)
	const head = "<head>"
	const watched = head + `<script src="` + watchPath + `"></script>`
	_, _ = reply.Write(bytes.Replace(page.Body.Bytes(), []byte(head), []byte(watched), 1))
}

func (w *watcher) faults() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.reported)
}
