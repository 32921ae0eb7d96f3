// Package menu is what a bare duel opens: forms for connecting to a friend, a hub's lobby, playing alone, saved
// games and settings. A filled-in form is an [intent.Request]. When its use case ends, the form comes back as it was.
//
// The caller of [Run] owns the menu's state. It starts, stops and waits for the goroutines of a job, which runs one
// request, and of the feeds, which keep the lists of games fresh. A job's lock guards its output.
package menu

import (
	"context"
	"os"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/term/tui"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
	xiangqiterm "github.com/duel/duel/internal/xiangqi/ui/term"
)

// The games.
const (
	Xiangqi = app.Xiangqi
	Tetris  = app.Tetris
)

// The most characters in a field.
const (
	maxAddress = 400
	maxFumen   = 8 << 10
	maxClock   = 16
	maxFEN     = 2000
)

// config is what the menu takes from the rest of the program. Tests replace the two functions.
type config struct {
	Profile profile.Profile
	Name    string
	Lang    i18n.Lang
	// UI is where a Xiangqi board opens unless the player says otherwise: "web" or "terminal".
	UI string
	// Hub is the address of the player's hub, if they have one.
	Hub string

	// Run carries out a request until it is over or ctx ends. The menu shows what
	// it writes to out, and gives up the terminal if it opens a screen of its own.
	Run func(ctx context.Context, request intent.Request, out *os.File) error
	// Saved lists the saved games, newest first.
	Saved func(i18n.Lang) ([]app.SavedGame, error)
}

func configOf(a *app.App) config {
	return config{
		Profile: a.Profile,
		Name:    a.Name,
		Lang:    a.Lang,
		UI:      string(app.BoardOptions{}.ChosenUI()),
		Hub:     a.User().OwnHub(connect.DefaultHub()).Address,
		Run: func(ctx context.Context, request intent.Request, out *os.File) error {
			asked := *a
			asked.Stderr = out
			return request.Run(ctx, asked)
		},
		Saved: func(lang i18n.Lang) ([]app.SavedGame, error) {
			asked := *a
			asked.Lang = lang
			return asked.SavedGames()
		},
	}
}

type menu struct {
	config
	feeds
	screen   *tui.Screen
	theme    tui.Theme
	hotspots tui.Hotspots
	hidden   bool // by the notice that the window is too small

	place
	// trail is the way back to the first screen.
	trail []place
	// page is help or about, over everything else.
	page *tui.Page
	// outcome stays until the player changes something.
	outcome outcome

	name    tui.Input
	host    hostForm
	guest   guestForm
	hub     hubForm
	xiangqi xiangqiForm
	tetris  tetrisForm
	saved   []app.SavedGame

	request *intent.Request // set when a form has been sent
	quit    bool
}

// outcome is what came of the last request.
type outcome struct {
	text string
	err  error
}

func newMenu(c config) *menu {
	m := &menu{
		config:  c,
		name:    tui.Input{Limit: sanitize.MaxName},
		host:    newHostForm(),
		guest:   newGuestForm(),
		hub:     newHubForm(c.Hub),
		xiangqi: newXiangqiForm(c.UI),
		tetris:  newTetrisForm(),
	}
	m.name.SetText(c.Name)
	return m
}

// Run shows the menu until the player quits or ctx ends.
func Run(ctx context.Context, a *app.App) error {
	look, _ := xiangqiterm.LoadLook(a.Profile) // The board reports a fault in its settings.
	m := newMenu(configOf(a))
	onScreen := func(use func()) error {
		return tui.Run(tui.Options{Mouse: true}, func(s *tui.Screen) error {
			m.screen = s
			m.theme = s.Caps.Theme(look.Light())
			use()
			return nil
		})
	}
	for !m.quit && ctx.Err() == nil {
		var running *job
		err := onScreen(func() { running = m.serve(ctx) })
		if running != nil {
			// A tournament's games take turns with its news.
			for playing := running.request.Action == intent.Enter; playing && err == nil; {
				err = onScreen(func() { playing = m.await(running) })
			}
			m.finish(running)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// serve runs forms and waits. It returns a job that wants the terminal, or nil when the menu is over.
func (m *menu) serve(ctx context.Context) *job {
	defer m.stopFeeds()
	for !m.quit && ctx.Err() == nil {
		if m.request == nil {
			m.takeEvent(ctx)
			continue
		}
		m.stopFeeds()
		j, err := startJob(ctx, m.Run, *m.request)
		m.request = nil
		m.outcome = outcome{err: err}
		if err != nil {
			continue
		}
		wantsTerminal := m.await(j)
		if wantsTerminal {
			return j
		}
		m.finish(j)
	}
	return nil
}

// takeEvent draws the form, and waits for the next thing that may change it.
func (m *menu) takeEvent(ctx context.Context) {
	m.syncFeeds(ctx)
	m.draw()
	select {
	case <-ctx.Done():
	case <-m.nearbyChanged:
	case update := <-m.updates:
		m.applyUpdate(update)
	case raw := <-m.screen.Events():
		m.handle(m.screen.Decode(raw))
	}
}

// submit sends a form, with the player's name and language.
func (m *menu) submit(request intent.Request) {
	m.saveName()
	request.Name = m.Name
	request.Lang = m.lang()
	request.TetrisPage = m.tetris.ui == webUI
	m.request = &request
}

func (m *menu) handle(ev tui.Event) {
	switch {
	case ev.Kind == tui.Quit:
		m.close()
	case m.hidden:
	case m.page != nil:
		closed := m.page.Handle(ev)
		if closed {
			m.page = nil
		}
	case ev.Is(tcell.KeyEsc):
		m.back()
	case ev.Is(tcell.KeyF1), ev.Typed() == "?" && m.form.Focused(m.rows()).Input == nil:
		m.openHelp()
	case ev.Is(tcell.KeyF2):
		m.nextLanguage()
	case ev.Kind == tui.Paste && m.takesInvites():
		taken := m.takePaste(ev.Text)
		if !taken {
			m.handleInSection(ev)
		}
	default:
		m.handleInSection(ev)
	}
}

func (m *menu) handleInSection(ev tui.Event) {
	switch {
	case m.section == homeSection && (startsCode(ev) || ev.Kind == tui.Paste):
		m.guest = newGuestForm()
		m.goTo(joinSection)
		m.form.Handle(ev, m.rows())
	case m.section == hostSection && m.inner == nil && reachByKey[ev.Typed()] != "":
		m.hostFor(reachByKey[ev.Typed()])
	default:
		m.handleInForm(ev)
	}
}

func (m *menu) handleInForm(ev tui.Event) {
	handled := m.hotspots.Handle(ev)
	switch {
	case handled:
	case ev.Kind == tui.Key, ev.Kind == tui.Paste, ev.Kind == tui.Press, ev.Kind == tui.Wheel:
		m.outcome = outcome{}
		m.form.Handle(ev, m.rows())
	}
}

func (m *menu) close() {
	m.saveName()
	m.quit = true
}

func (m *menu) lang() i18n.Lang { return m.screen.Caps.Readable(m.Lang) }

func (m *menu) t(key string, args ...any) string { return m.lang().T(key, args...) }
