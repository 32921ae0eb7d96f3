package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/duel/duel/internal/text/i18n"
)

const maxRequest = 4 << 10

// commonAreas are the catalogues that every page uses.
var commonAreas = []string{"page", "guide", "rules", "computer"}

var guardHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// Setup is what a page needs, with its words, before it draws.
type Setup struct {
	// Local is set for the program's own user, and Hub on a hub. A host's visitor has neither.
	Local   bool   `json:"local"`
	Hub     bool   `json:"hub"`
	Version string `json:"version"`
	// Home is the address of the start page, for a user who has come from there.
	Home string `json:"home,omitempty"`
	// Language is the one to use while the preference is "auto".
	Language i18n.Lang         `json:"language"`
	Prefs    map[string]string `json:"prefs,omitempty"`
	Problem  string            `json:"problem,omitempty"`
	// Clocks are those that a hub's front page offers, as MIN+SEC, and UsualClock is the one chosen at first.
	Clocks     []string `json:"clocks,omitempty"`
	UsualClock string   `json:"usual_clock,omitempty"`
}

// NewSite routes what all pages share. Pages use relative addresses, so it can be mounted anywhere.
// The areas are the catalogues that this site's pages use beyond the common ones.
func NewSite(describe func(*http.Request) Setup, areas ...string) *http.ServeMux {
	words := sync.OnceValue(func() *content { return catalogues(slices.Concat(commonAreas, areas)) })
	mux := http.NewServeMux()
	mux.HandleFunc("GET /assets/{file}", func(w http.ResponseWriter, r *http.Request) {
		ServeFile(w, r, r.PathValue("file"))
	})
	mux.HandleFunc("GET /assets/tetris.wasm", func(w http.ResponseWriter, r *http.Request) {
		moduleContent().ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /ping", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("GET /setup", func(w http.ResponseWriter, r *http.Request) { WriteJSON(w, describe(r)) })
	mux.HandleFunc("GET /words", func(w http.ResponseWriter, r *http.Request) { words().ServeHTTP(w, r) })
	return mux
}

// catalogues has every language, so that a change needs no request.
func catalogues(areas []string) *content {
	all := map[i18n.Lang]map[string]string{}
	for _, lang := range i18n.All() {
		all[lang] = map[string]string{}
		for _, area := range areas {
			maps.Copy(all[lang], lang.Area(area))
		}
	}
	body, _ := json.Marshal(all) // Maps of strings always encode.
	return newContent("words.json", body)
}

// SetGuardHeaders sets the content security policy, and the other headers that every answer to a page has.
func SetGuardHeaders(w http.ResponseWriter) {
	for name, value := range guardHeaders {
		w.Header().Set(name, value)
	}
}

// AllowOtherHosts lets a page connect beyond its own origin, to look for a host that has moved. It follows
// [SetGuardHeaders]. Scripts still come from the page's origin alone.
func AllowOtherHosts(w http.ResponseWriter) {
	const name = "Content-Security-Policy"
	w.Header().Set(name, strings.Replace(guardHeaders[name], "connect-src 'self'", "connect-src 'self' http: ws:", 1))
}

// WantsPage reports whether a request comes from a tab that is loading a page, and not from a script or a program.
func WantsPage(r *http.Request) bool { return strings.Contains(r.Header.Get("Accept"), "text/html") }

// WriteJSON answers a page's request.
func WriteJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", contentTypes[".json"])
	_ = json.NewEncoder(w).Encode(value) // Only a page that has gone makes it fail.
}

// WriteText answers with plain text.
func WriteText(w http.ResponseWriter, text []byte) {
	w.Header().Set("Content-Type", contentTypes[".txt"])
	_, _ = w.Write(text)
}

// ReadJSON answers the request itself when the body is bad.
func ReadJSON(w http.ResponseWriter, r *http.Request, into any) bool {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(into)
	if err != nil {
		http.Error(w, "The request is not the JSON that a page sends.", http.StatusBadRequest)
	}
	return err == nil
}
