package menu

import (
	"errors"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/form"
)

// needsJoinCode reports whether the hub keeps its lobby from the player until they give its join code.
func (f *hubForm) needsJoinCode() bool { return errors.Is(f.err, hubapi.ErrJoinCode) }

func (m *menu) joinCodeRows(hub hubapi.Address) []form.Row {
	field := m.field("menu.hub.join_code.", &m.hub.joinCode)
	buttons := m.buttons("people.sign_in", func() {
		m.submit(intent.Request{Action: intent.SignIn, Hub: string(hub), Code: trimmed(&m.hub.joinCode)})
	})
	buttons.Help = field.Help
	return append(m.prose("menu.hub.join_code.intro", "hub", hub), form.Row{}, field, m.nameRow(), form.Row{}, buttons)
}

// askJoinCode opens the form for a hub's join code. The request that the hub has refused, if any, then goes on.
func (m *menu) askJoinCode(hub hubapi.Address, refused *intent.Request) {
	rows := func() []form.Row { return append(m.heading("menu.more.hub.label"), m.joinCodeRows(hub)...) }
	m.enter(place{section: m.section, inner: rows, refused: refused})
	m.focusOn(&m.hub.joinCode)
}

func (m *menu) afterSignIn(err error) {
	if err != nil {
		m.focusOn(&m.hub.joinCode)
		return
	}
	m.hub.joinCode.SetText("")
	m.hub.err = nil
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
