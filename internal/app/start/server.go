package start

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/internal/web"
	xiangqiweb "github.com/duel/duel/internal/xiangqi/ui/web"
)

const page = "start"

// areas are the catalogues that the page uses beyond those of Xiangqi's pages.
var areas = []string{"start", "menu", "link", "terms", "well", "front", "internet", "practice"}

// server answers the page. It is a server of Xiangqi's pages, which has the guards of [web.Local], the lessons and
// the starter puzzles.
type server struct {
	pages   *xiangqiweb.Server
	app     *app.App
	options Options
	desk    *desk

	mu      sync.Mutex
	name    string
	visited time.Time
}

func listen(ctx context.Context, a *app.App, o Options, run runner) (*server, error) {
	s := &server{app: a, options: o, name: a.Name, visited: time.Now()}
	owner := a.PageOwner()
	owner.Home = page
	owner.Visited = s.visit
	pages, err := xiangqiweb.Listen(owner, areas...)
	if err != nil {
		return nil, err
	}
	pages.ShowStarterPuzzles(a.Profile, a.MayHelp)
	s.pages = pages
	s.desk = &desk{run: run, signposts: signposts{home: s.url()}}
	s.desk.open, s.desk.quit = context.WithCancel(ctx)

	pages.Routes.HandleFunc("GET /start/view", s.serveView)
	pages.Routes.HandleFunc("GET /start/saved", s.serveSaved)
	pages.Routes.HandleFunc("POST /start/begin", s.serveBegin)
	pages.Routes.HandleFunc("POST /start/name", s.serveName)
	pages.Routes.HandleFunc("POST /start/close", s.serveClose)
	pages.Routes.HandleFunc("POST /start/quit", func(w http.ResponseWriter, r *http.Request) {
		s.desk.quit()
		web.WriteReply(w, r, true, nil)
	})
	return s, nil
}

func (s *server) url() string { return s.pages.URL(page) }

func (s *server) close() {
	s.pages.Drain()
	s.pages.Close()
	s.desk.close()
}

// awaitIdle returns when the user quits, or when nothing has been open and no tab has called for a whole limit.
func (s *server) awaitIdle(limit time.Duration) {
	for task.Sleep(s.desk.open, limit/10) {
		if open, _ := s.desk.list(); len(open) > 0 {
			s.visit()
		}
		s.mu.Lock()
		idle := time.Since(s.visited)
		s.mu.Unlock()
		if idle >= limit {
			return
		}
	}
}

// visit notes that the user is about. A lesson or a puzzle counts as well as the start page.
func (s *server) visit() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visited = time.Now()
}

func (s *server) playerName() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.name
}

// rename remembers the name, unless it is empty. If it cannot be saved, it holds for this run.
func (s *server) rename(typed string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := sanitize.Name(typed)
	if name == "" || name == s.name {
		return nil
	}
	s.name = name
	return s.app.Profile.ChangePlayer(func(player *profile.Player) { player.Name = name })
}

func (s *server) serveView(w http.ResponseWriter, r *http.Request) {
	shown := view{Name: s.playerName(), Choices: offered, Open: []openItem{}}
	open, failure := s.desk.list()
	for _, a := range open {
		shown.Open = append(shown.Open, describe(a))
	}
	shown.Problem = web.RefusalOf(r, failure)
	web.WriteReply(w, r, shown, nil)
}

func (s *server) serveSaved(w http.ResponseWriter, r *http.Request) {
	reader := *s.app
	reader.Lang = web.LangOf(r)
	games, err := reader.SavedGames()
	web.WriteReply(w, r, savedItems(games), err)
}

// serveBegin answers with the address of the page to go to. A guest's search for the host may take a while.
func (s *server) serveBegin(w http.ResponseWriter, r *http.Request) {
	var f form
	if !web.ReadJSON(w, r, &f) {
		return
	}
	if !f.isOffered() {
		http.Error(w, "The request is not a form that the page sends.", http.StatusBadRequest)
		return
	}
	_ = s.rename(f.Name) // The page was told of any fault when the name was typed.
	request, err := f.request(s.options.Listen, s.app.SavedGames)
	if err != nil {
		web.WriteReply(w, r, "", err)
		return
	}
	request.Name = s.playerName()
	request.Lang = web.LangOf(r)
	request.OwnHub = s.app.User().OwnHub(connect.DefaultHub()).Address
	url, err := s.pageFor(r.Context(), request)
	web.WriteReply(w, r, url, err)
}

// pageFor begins a request, and returns its page's address. Tournaments and join codes are left to the hub's own pages,
// since the start page has no screens for them.
func (s *server) pageFor(ctx context.Context, request intent.Request) (url string, err error) {
	pasted, err := invitation.Parse(request.Remote)
	if err == nil && pasted.Page != "" {
		return pasted.Hub.Link(pasted.Page, pasted.Code), nil
	}
	url, err = s.desk.begin(ctx, request)
	if request.Action != intent.Join || !errors.Is(err, hubapi.ErrJoinCode) {
		return url, err
	}
	code := cmp.Or(pasted.Code, secure.Code(request.Code))
	if code == "" { // A room that has no code is in the lobby.
		return request.HubAddress().URL(""), nil
	}
	return request.HubAddress().Link(hubapi.RouteJoin, code), nil
}

func (s *server) serveName(w http.ResponseWriter, r *http.Request) {
	var f form
	if web.ReadJSON(w, r, &f) {
		web.WriteReply(w, r, true, s.rename(f.Name))
	}
}

func (s *server) serveClose(w http.ResponseWriter, r *http.Request) {
	var item openItem
	if !web.ReadJSON(w, r, &item) {
		return
	}
	open, _ := s.desk.list()
	for _, a := range open {
		if a.id == item.ID {
			a.leave()
		}
	}
	web.WriteReply(w, r, true, nil)
}
