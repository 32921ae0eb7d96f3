package menu

import (
	"errors"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
)

// needsJoinCode reports whether the hub keeps its lobby from the player until they give its join code.
func (f *hubForm) needsJoinCode() bool { return errors.Is(f.err, hubapi.ErrJoinCode) }

func (f *hubForm) joinCode(hub hubapi.Address) *tui.Input {
	if f.joinCodes[hub] == nil {
		f.joinCodes[hub] = &tui.Input{Limit: maxAddress}
	}
	return f.joinCodes[hub]
}

// joinCodeRows begin with the catalogue's sentence intro.
func (m *menu) joinCodeRows(intro string, hub hubapi.Address) []form.Row {
	field := m.field("menu.hub.join_code.", m.hub.joinCode(hub))
	buttons := m.buttons("people.sign_in", func() {
		m.submit(intent.Request{Action: intent.SignIn, Hub: string(hub), Code: trimmed(field.Input)})
	})
	buttons.Help = field.Help
	return append(m.prose(intro, "hub", hub), form.Row{}, field, m.nameRow(), form.Row{}, buttons)
}

// askJoinCode opens the form for a hub's join code. The request that the hub has refused, if any, then goes on.
func (m *menu) askJoinCode(hub hubapi.Address, refused *intent.Request) {
	intro := "menu.hub.join_code.intro"
	if refused == nil { // The code is a link's, and may be a player's.
		intro = "menu.hub.join_code.from_link"
	}
	rows := func() []form.Row { return append(m.heading("menu.more.hub.label"), m.joinCodeRows(intro, hub)...) }
	m.enter(place{section: m.section, inner: rows, refused: refused})
	m.focusOn(m.hub.joinCode(hub))
}

func (m *menu) afterSignIn(j *job) {
	field := m.hub.joinCode(hubapi.Address(j.request.Hub))
	if j.err != nil {
		m.focusOn(field)
		return
	}
	field.SetText("")
	m.hub.err = nil
	if account := j.output(); len(account) > 0 {
		m.outcome.text = account[0] // It says who the user now is.
	}
	if m.inner == nil {
		m.form.Focus(firstRow) // The lobby takes the form's place.
		return
	}
	refused := m.refused
	m.leaveInner()
	if refused != nil {
		m.submit(*refused)
	}
}
