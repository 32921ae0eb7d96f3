package app

import (
	"github.com/pkg/browser"

	"github.com/duel/duel/internal/sys/build"
	"github.com/duel/duel/internal/web"
)

// What a browser prints is not our output.
func init() {
	browser.Stdout = nil
	browser.Stderr = nil
}

// Home ties a use case to the start page that began it.
type Home struct {
	// URL is where the use case's pages lead back to.
	URL string
	// Show is told the address of each new page. It reports whether the page is seen to, and needs no new tab.
	Show func(url string) bool
	// Closed is told of each server of pages that the use case has closed.
	Closed func(*web.Local)
}

// PageOwner is the user, as the server of their pages knows them.
func (a *App) PageOwner() web.Owner {
	owner := web.Owner{Profile: a.Profile, Lang: a.Lang, Version: build.Version()}
	if a.Home != nil {
		owner.Home = a.Home.URL
		owner.Closed = a.Home.Closed
	}
	return owner
}

// openPage prints a page's address, and opens it unless the user has asked not to.
func (a *App) openPage(url string, noBrowser bool) {
	a.say("page.address", "url", url)
	if a.launch != nil {
		a.launch.opened <- url
		return
	}
	if a.InMenu && a.Home == nil {
		a.say("menu.wait.browser")
	}
	seenTo := a.Home != nil && a.Home.Show(url)
	if seenTo || noBrowser {
		return
	}
	// A launcher that has to start the browser may not return until that exits, so nobody waits for it.
	go func() {
		if err := OpenBrowser(url); err != nil {
			a.say("page.no_browser")
		}
	}()
}

// OpenBrowser opens an address in a new tab. It may not return until the browser exits.
func OpenBrowser(url string) error { return browser.OpenURL(url) }
