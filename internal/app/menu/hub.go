package menu

import (
	"cmp"
	"slices"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/lan"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
	"github.com/duel/duel/internal/text/i18n"
)

// hubForm is the hub's page: its address, or once that is chosen its lobby.
type hubForm struct {
	address  hubapi.Address
	choosing bool
	// unsaved is set until a hub that was just chosen has answered.
	unsaved     bool
	field, code tui.Input
	pairedTime  string
	// joinCodes has a field for each hub that has asked, so that one hub's code never goes to another.
	joinCodes map[hubapi.Address]*tui.Input

	// latest is nil until the hub has answered. If it has not, or has stopped, err says why.
	latest *lobbyUpdate
	err    error
}

func newHubForm(saved string) hubForm {
	empty := tui.Input{Limit: maxAddress}
	f := hubForm{field: empty, code: empty, pairedTime: hubapi.PairedTime}
	f.joinCodes = map[hubapi.Address]*tui.Input{}
	f.field.SetText(saved)
	f.address, _ = hubapi.ParseAddress(saved) // A bad one stays in the field, and Enter says what is wrong.
	f.choosing = f.address == ""
	return f
}

// wantsHub reports whether the page asks for a hub's address.
func (m *menu) wantsHub() bool { return m.section == hubSection && m.hub.choosing }

func (m *menu) hubRows() []form.Row {
	if !m.hub.choosing {
		return m.lobbyRows()
	}
	field := m.field("menu.hub.address.", &m.hub.field)
	buttons := []form.Button{{Label: m.t("menu.hub.open"), Press: m.openHub}}
	if m.hub.address != "" {
		buttons = append(buttons, form.Button{Label: m.t("menu.hub.forget"), Press: m.forgetHub})
	}
	hubs := slices.DeleteFunc(m.nearby.List(), func(found lan.Found) bool { return found.Kind != lan.Hub })
	return slices.Concat(
		m.prose("menu.hub.intro"),
		[]form.Row{{}, field, m.nameRow(), {}, {Buttons: buttons, Help: field.Help}, {}},
		m.nearbyRows(hubs, "menu.nearby.hubs", "menu.nearby.no_hubs"),
	)
}

func (m *menu) openHub() {
	f := &m.hub
	address, err := hubapi.ParseAddress(trimmed(&f.field))
	if trimmed(&f.field) == "" {
		err = i18n.Errorf("menu.hub.no_address")
	}
	if err != nil {
		f.choosing = true
		m.refuse(err, &f.field)
		return
	}
	m.saveName()
	f.address = address
	f.choosing = false
	f.unsaved = true
	f.latest = nil
	f.err = nil
	m.form.Focus(firstRow)
}

func (m *menu) changeHub() {
	m.hub.choosing = true
	m.focusOn(&m.hub.field)
}

func (m *menu) forgetHub() {
	m.hub = newHubForm("")
	m.Hub = ""
	m.focusOn(&m.hub.field)
	m.outcome.err = m.Profile.SaveHub(profile.Hub{})
}

func (m *menu) applyUpdate(update lobbyUpdate) {
	f := &m.hub
	wasAsking := f.needsJoinCode()
	f.err = update.err
	f.latest = nil
	if update.err == nil {
		f.latest = &update
	}
	if f.unsaved {
		m.takeFirstAnswer(update.err)
	}
	if f.needsJoinCode() && !wasAsking {
		m.focusOn(f.joinCode(f.address))
	}
}

// takeFirstAnswer saves a hub that was just chosen, or goes back to its address if it cannot be used.
func (m *menu) takeFirstAnswer(err error) {
	f := &m.hub
	f.unsaved = false
	if err == nil || f.needsJoinCode() {
		m.Hub = string(f.address)
		f.field.SetText(m.Hub)
		m.outcome.err = m.Profile.SaveHub(profile.Hub{Address: m.Hub})
		return
	}
	f.address, _ = hubapi.ParseAddress(m.Hub)
	f.choosing = true
	f.err = nil
	m.leaveInner()
	m.refuse(err, &f.field)
}

// submitToHub sends a request for the hub whose lobby is shown.
func (m *menu) submitToHub(request intent.Request) {
	request.Hub = string(m.hub.address)
	request.UI = m.xiangqi.ui
	m.submit(request)
}

func (m *menu) pairRows() []form.Row {
	request := intent.Request{Action: intent.Pair, Game: m.host.game}
	rows := []form.Row{m.gameRow("menu.hub.pair.help")}
	if m.host.game == Xiangqi {
		request.Time = m.hub.pairedTime
		clock := m.choice("menu.clock.", &m.hub.pairedTime, clockOptions(hubapi.PairedTimes()...))
		clock.Help = m.t("menu.hub.paired_clock")
		rows = append(rows, clock, m.boardRow())
	} else {
		rows = append(rows, m.tetrisScreenRow())
	}
	return m.innerForm("menu.hub.pair.label", rows, func() { m.submitToHub(request) })
}

// roomRows is the form of a challenge or of a private room, whose words are under a catalogue prefix.
func (m *menu) roomRows(prefix string, open bool) func() []form.Row {
	return func() []form.Row {
		rows := append([]form.Row{m.gameRow(prefix + "help")}, m.termsRows()...)
		return m.innerForm(prefix+"label", rows, func() {
			hub := string(m.hub.address)
			m.submitWithTerms(intent.Request{Action: intent.Host, Game: m.host.game, Open: open, Hub: hub})
		})
	}
}

func (m *menu) gameRow(help string) form.Row {
	return form.Row{
		Label:   m.t("menu.game"),
		Help:    m.t(help),
		Value:   &m.host.game,
		Options: m.options("link.game.", Xiangqi, Tetris),
	}
}

func (m *menu) roomCodeRows() []form.Row {
	field := &m.hub.code
	rows := []form.Row{m.field("menu.code.", field), m.boardRow(), m.tetrisScreenRow()}
	return m.innerForm("menu.hub.enter.label", rows, func() {
		in, err := invitation.Parse(field.Text())
		switch {
		case err == nil && in.IsLinkOrCommand:
			m.takeInvite(field.Text())
			m.join()
		case err != nil || in.Code == "":
			m.refuse(cmp.Or(err, i18n.Errorf("menu.refused.need_code")), field)
		default:
			m.submitToHub(intent.Request{Action: intent.Join, Code: string(in.Code)})
		}
	})
}
