// Package webui serves the Xiangqi pages of internal/web: on loopback to the program's own user
// ([Server]), and on the host's port to friends who have only a browser ([Visitors]). In both cases a
// page follows a [seat.Front] over a WebSocket: views go out and intents come in.
package webui

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/web"
)

// maxMessage bounds whatever a page sends in a message or a request.
const maxMessage = 4 << 10

// areas are the catalogues that the pages use.
var areas = []string{"page", "guide", "rules", "computer"}

// The system's own table is not used, since on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

var guardHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// setup is what a page needs before it draws.
type setup struct {
	Local   bool   `json:"local"`
	Version string `json:"version"`
	// Language is the one to use while the preference is "auto".
	Language i18n.Lang         `json:"language"`
	Prefs    map[string]string `json:"prefs,omitempty"`
	Problem  string            `json:"problem,omitempty"`
	// Words has every language, so that a change needs no request.
	Words map[i18n.Lang]map[string]string `json:"words"`
}

// newSite routes what all pages share. Pages use relative addresses, so it can be mounted anywhere.
func newSite(describe func(*http.Request) setup) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /assets/{file}", func(w http.ResponseWriter, r *http.Request) {
		serveFile(w, r, r.PathValue("file"))
	})
	mux.HandleFunc("GET /ping", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("GET /setup", func(w http.ResponseWriter, r *http.Request) {
		answer := describe(r)
		answer.Words = catalogues(answer.Local)
		writeJSON(w, answer)
	})
	return mux
}

// catalogues spares a visitor the words of the review page, which is for the local user alone.
func catalogues(local bool) map[i18n.Lang]map[string]string {
	all := map[i18n.Lang]map[string]string{}
	for _, lang := range i18n.All() {
		all[lang] = map[string]string{}
		for _, area := range areas {
			maps.Copy(all[lang], lang.Area(area))
		}
		if local {
			maps.Copy(all[lang], lang.Area("study"))
		}
	}
	return all
}

func setGuardHeaders(w http.ResponseWriter) {
	for name, value := range guardHeaders {
		w.Header().Set(name, value)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := web.File(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// readJSON answers the request itself when the body is bad.
func readJSON(w http.ResponseWriter, r *http.Request, into any) bool {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMessage)).Decode(into)
	if err != nil {
		http.Error(w, "The request is not the JSON that a page sends.", http.StatusBadRequest)
	}
	return err == nil
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // Only a page that has gone makes it fail.
}
