package hub

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/build"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/web"
)

// pagesHandler serves the front page, the page of an invite link, and a room's. They are the same for everyone:
// what they show comes from the API. Any path prefix must have been stripped from the requests.
func pagesHandler() http.Handler {
	mux := web.NewSite(func(r *http.Request) web.Setup {
		return web.Setup{
			Hub: true, Version: build.Version(), Language: i18n.Match(r.Header.Get("Accept-Language")),
			Clocks: hubapi.PairedTimes(), UsualClock: hubapi.PairedTime,
		}
	}, "front", "groups", "hub", "link", "recap", "well", "arcade", "battle", "terms",
		"operator", "people", "tournament",
		"practice", "puzzle", "lesson")
	mux.Handle("GET /{$}", page("front.html"))
	for _, route := range []string{
		hubapi.RouteJoin, hubapi.RouteSignInPage, hubapi.RoutePlayerPage, hubapi.RouteListPage,
	} {
		mux.Handle("GET /"+route, page("front.html"))
	}
	for _, route := range practicePages {
		mux.Handle("GET /"+route, page("practice.html"))
	}
	mux.Handle("GET /"+hubapi.RouteOperatorPage, page("operator.html"))
	mux.Handle("GET /"+hubapi.RouteTournamentPage, page("tournament.html"))
	mux.HandleFunc("GET /"+hubapi.RouteRooms+"{room}/{$}", func(w http.ResponseWriter, r *http.Request) {
		web.AllowWebAssembly(w)
		web.ServeFile(w, r, "room.html")
	})
	// The redirect is relative, because the mux's own would lose the prefix.
	mux.HandleFunc("GET /"+hubapi.RouteRooms+"{room}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "./"+url.PathEscape(r.PathValue("room"))+"/")
		w.WriteHeader(http.StatusMovedPermanently)
	})
	mux.HandleFunc("GET /", leadToFrontPage)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		web.SetGuardHeaders(w)
		mux.ServeHTTP(w, r)
	})
}

// leadToFrontPage gives somebody who has mistyped an address a way on. A program is told that there is nothing there.
func leadToFrontPage(w http.ResponseWriter, r *http.Request) {
	if !web.WantsPage(r) {
		http.NotFound(w, r)
		return
	}
	folders := strings.Count(r.URL.EscapedPath(), "/") - 1
	w.Header().Set("Location", "./"+strings.Repeat("../", folders))
	w.WriteHeader(http.StatusFound)
}

func page(file string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { web.ServeFile(w, r, file) }
}
