package menu

import (
	"fmt"
	"strings"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/lan"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
)

// nameWidth keeps a stranger's long name from pushing the form's fields aside.
const nameWidth = 14

// nearbyRows lists what is on this network, under a heading that says so if there is nothing.
func (m *menu) nearbyRows(list []lan.Found, heading, empty string) []form.Row {
	switch {
	case len(list) > 0:
	case m.nearby.Blocked:
		heading = "menu.nearby.blocked"
	default:
		heading = empty
	}
	rows := m.prose(heading)
	if len(list) > 1 { // Not all may be in view.
		rows[0].Label += fmt.Sprintf(" (%d)", len(list))
	}
	for _, found := range list {
		help := "menu.nearby.pick_game"
		if found.Kind == lan.Hub {
			help = "menu.nearby.pick_hub"
		}
		kind := cell(found.Kind.Title().In(m.lang()), 12)
		state := cell(found.State().In(m.lang()), 19)
		rows = append(rows, form.Row{
			Key:    found.ID,
			Label:  tui.Truncate(found.Name, nameWidth),
			Help:   m.t(help, "name", found.Name, "host", found.Addr),
			Detail: " " + kind + state + found.Addr.String(),
			Open:   func() { m.pickNearby(found) },
		})
	}
	return rows
}

// cell is text cut or padded to a column, with a space after it.
func cell(text string, width int) string {
	text = tui.Truncate(text, width-1)
	return text + strings.Repeat(" ", width-tui.Width(text))
}

// nearbyNames lists who is hosting on this network, for the first screen.
func (m *menu) nearbyNames() []string {
	var names []string
	for _, found := range m.nearby.List() {
		names = append(names, found.Name+" ("+found.Kind.Title().In(m.lang())+")")
	}
	return names
}

func (m *menu) pickNearby(found lan.Found) {
	if found.Kind == lan.Hub {
		m.hub.field.SetText(found.URL())
		if m.section != hubSection {
			m.goTo(hubSection)
		}
		m.openHub()
		return
	}
	f := &m.guest
	f.game = string(found.Kind)
	f.picked = found.Addr.String()
	f.remote.SetText(f.picked)
	if tag := secure.Code(trimmed(&f.code)).Tag(); tag != found.Tag && tag != found.WatchTag {
		f.code.SetText("") // It is another game's.
	}
	m.focusOn(&f.code)
	if !found.Free {
		f.role = string(intent.Watch)
	}
	ask := "menu.nearby.ask_code"
	if f.role == string(intent.Watch) {
		ask = "menu.nearby.ask_watch_code"
	} else if found.Open() {
		f.code.SetText("")
		m.join()
		return
	}
	m.outcome.text = m.t(ask, "name", found.Name)
}
