package menu

import (
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/term/form"
)

// section is one of the menu's screens.
type section int

const (
	homeSection section = iota
	hostSection
	joinSection
	aloneSection
	moreSection
	hubSection
	savedSection
	settingsSection
)

// firstRow is the first below a heading.
const firstRow = 2

// place is where the player is in the menu.
type place struct {
	section section
	// inner, if set, gives the rows of a form within the section.
	inner func() []form.Row
	form  form.Form
	// refused is the request that waits for this form's join code.
	refused *intent.Request
}

func (m *menu) rows() []form.Row {
	if m.inner != nil {
		return m.inner()
	}
	switch m.section {
	case hostSection:
		return append(m.heading("menu.reach.question", "title", m.t("link.game."+m.host.game)), m.questionRows()...)
	case joinSection:
		return append(m.heading("menu.home.join.label"), m.joinRows()...)
	case aloneSection:
		return m.aloneRows()
	case moreSection:
		return append(m.heading("menu.home.more.label"), m.moreRows()...)
	case hubSection:
		return append(m.heading("menu.more.hub.label"), m.hubRows()...)
	case savedSection:
		return append(m.heading("menu.more.saved.label"), m.savedRows()...)
	case settingsSection:
		return append(m.heading("menu.more.settings.label"), m.settingsRows()...)
	default:
		return m.homeRows()
	}
}

// enter goes a step further into the menu.
func (m *menu) enter(next place) {
	m.trail = append(m.trail, m.place)
	m.place = next
	m.outcome = outcome{}
}

func (m *menu) goTo(s section) {
	m.enter(place{section: s})
	if s == savedSection {
		m.listSaved()
	}
}

func (m *menu) goer(s section) func() { return func() { m.goTo(s) } }

func (m *menu) opener(rows func() []form.Row) func() {
	return func() { m.enter(place{section: m.section, inner: rows}) }
}

// retrace returns to the last place, with its focus where it was.
func (m *menu) retrace() {
	last := len(m.trail) - 1
	m.place = m.trail[last]
	m.trail = m.trail[:last]
}

// leaveInner returns from a form to its section.
func (m *menu) leaveInner() {
	if m.inner != nil {
		m.retrace()
	}
}

// back goes one step towards the first screen, and from there closes the menu.
func (m *menu) back() {
	m.outcome = outcome{}
	switch {
	case m.wantsHub() && m.hub.address != "":
		m.hub.choosing = false
		m.form.Focus(firstRow)
	case len(m.trail) > 0:
		m.retrace()
	default:
		m.close()
	}
}
