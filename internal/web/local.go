package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/i18n"
)

// Owner says whose pages a [Local] serves.
type Owner struct {
	// Profile keeps the pages' preferences.
	Profile profile.Profile
	Lang    i18n.Lang
	Version string
	// Home is the address of the start page, if the user has come from there.
	Home string
	// Visited, if it is set, is called for each request of a page.
	Visited func()
	// Closed, if it is set, is told of a server that has freed its port.
	Closed func(*Local)
}

// Local serves the pages of the program's own user. It listens on loopback, and every path starts with
// a random token, so neither another machine, another account nor another site can use it.
type Local struct {
	Addr, Token string
	// Routes takes what a game adds.
	Routes *http.ServeMux

	owner     Owner
	server    *http.Server
	accepting task.Group
}

// Listen starts a server on a free port. It serves every page of the bundle, and the areas of [NewSite].
func Listen(owner Owner, areas ...string) (*Local, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, i18n.Errorf("page.cannot_listen", "cause", err)
	}
	prefs := newPreferences(owner.Profile, owner.Lang)
	s := &Local{Addr: listener.Addr().String(), Token: strings.ToLower(rand.Text()), owner: owner}
	s.Routes = NewSite(func(*http.Request) Setup {
		saved, problem := prefs.load()
		return Setup{
			Local: true, Home: owner.Home, Version: owner.Version,
			Language: i18n.System(), Prefs: saved, Problem: problem,
		}
	}, areas...)
	s.Routes.Handle("PATCH /prefs", prefs)
	s.Routes.HandleFunc("GET /{page}", func(w http.ResponseWriter, r *http.Request) {
		ServeFile(w, r, r.PathValue("page")+".html")
	})
	s.serve(listener)
	return s, nil
}

// Signpost takes the address of a server that has closed. A tab that loads one of its pages again, as by the Back
// button, is sent to home in place of the browser's error page. A script is told that the page is gone.
func Signpost(closed *Local, home string) (*Local, error) {
	listener, err := net.Listen("tcp", closed.Addr)
	if err != nil {
		return nil, err
	}
	s := &Local{Addr: closed.Addr, Token: closed.Token, Routes: http.NewServeMux()}
	s.Routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if WantsPage(r) {
			http.Redirect(w, r, home, http.StatusSeeOther)
		} else {
			w.WriteHeader(http.StatusGone)
		}
	})
	s.serve(listener)
	return s, nil
}

func (s *Local) serve(listener net.Listener) {
	s.server = &http.Server{
		Handler:           http.HandlerFunc(s.guard),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	s.accepting.Go(func() { _ = s.server.Serve(listener) })
}

// URL is the address of a page, token included.
func (s *Local) URL(page string) string { return "http://" + s.Addr + "/" + s.Token + "/" + page }

// Drain takes no more requests, and waits for those under way until the context ends.
func (s *Local) Drain(ctx context.Context) { _ = s.server.Shutdown(ctx) }

// Close frees the port, and waits for the goroutine that accepts connections.
func (s *Local) Close() {
	_ = s.server.Close()
	s.accepting.Wait()
	if s.owner.Closed != nil {
		s.owner.Closed(s)
	}
}

func (s *Local) guard(w http.ResponseWriter, r *http.Request) {
	SetGuardHeaders(w)
	token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if !namesLoopback(r.Host) || !sameOrigin(r) || subtle.ConstantTimeCompare([]byte(token), []byte(s.Token)) != 1 {
		const advice = "This is not the board's address: open the whole address that duel printed."
		http.Error(w, advice, http.StatusForbidden)
		return
	}
	if s.owner.Visited != nil {
		s.owner.Visited()
	}
	if s.owner.Closed != nil {
		r = r.WithContext(context.WithValue(r.Context(), shortLived{}, true))
	}
	http.StripPrefix("/"+token, s.Routes).ServeHTTP(w, r)
}

// namesLoopback refuses a site that has pointed its own name at this machine. Any port will do, so that
// the page can be forwarded over SSH.
func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name == "127.0.0.1" || name == "localhost" || name == "::1"
}

func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || origin == "http://"+r.Host
}
