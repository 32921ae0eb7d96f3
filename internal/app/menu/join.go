package menu

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/direct"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/lan"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
	"github.com/duel/duel/internal/text/i18n"
)

// guestForm is a guest's or a spectator's answers.
type guestForm struct {
	game, role string
	addresses
	// expanded says that the options are shown. So they are, too, while there is an address.
	expanded bool
	// picked is the remote address, if it came from the list.
	picked string
}

type addresses struct{ remote, code, local tui.Input }

func newAddresses() addresses {
	empty := tui.Input{Limit: maxAddress}
	return addresses{remote: empty, code: empty, local: empty}
}

func newGuestForm() guestForm {
	return guestForm{game: Xiangqi, role: string(intent.Join), addresses: newAddresses()}
}

func (m *menu) joinRows() []form.Row {
	f := &m.guest
	rows := []form.Row{m.field("menu.code.", &f.code)}
	buttons := m.buttons("menu.go."+f.role, m.join)
	buttons.Help = m.t("menu.about_role." + f.role)
	if f.expanded || f.remote.Text() != "" {
		rows = append(rows, m.joinOptionRows()...)
	} else {
		options := form.Button{Label: m.t("menu.host_options.label"), Press: m.expandJoin}
		buttons.Buttons = slices.Insert(buttons.Buttons, 1, options)
	}
	rows = append(rows, form.Row{}, buttons, form.Row{})
	return append(rows, m.nearbyRows(m.nearby.List(), "menu.nearby.games", "menu.nearby.no_games")...)
}

func (m *menu) joinOptionRows() []form.Row {
	f := &m.guest
	remote := m.field("menu.remote.", &f.remote)
	remote.Changed = func() { f.expanded = true } // Or the field would go when it is emptied.
	game := form.Row{
		Label:   m.t("menu.game"),
		Help:    m.t("menu.game_at_address"),
		Value:   &f.game,
		Options: m.options("link.game.", Xiangqi, Tetris),
	}
	roles := m.options("menu.as.", string(intent.Join), string(intent.Watch))
	role := m.explained("menu.role", &f.role, roles, "menu.about_role.")
	bind := m.field("menu.bind.", &f.local)
	return []form.Row{remote, game, role, m.boardRow(), m.tetrisScreenRow(), m.nameRow(), bind}
}

func (m *menu) expandJoin() {
	m.guest.expanded = true
	m.focusOn(&m.guest.remote)
}

func (a *addresses) request(action intent.Action, game string) intent.Request {
	return intent.Request{
		Action: action,
		Game:   game,
		Local:  trimmed(&a.local),
		Remote: trimmed(&a.remote),
		Code:   trimmed(&a.code),
	}
}

func (m *menu) join() {
	f := &m.guest
	// Some terminals deliver a paste as typing, and the code and the address may be typed in each other's place.
	taken := !f.isHubAddress(f.remote.Text()) && m.takeInvite(f.remote.Text())
	if !taken {
		m.takeInvite(f.code.Text())
	}
	f.moveMisplaced()
	request := f.request(intent.Action(f.role), f.game)
	request.UI = m.xiangqi.ui
	request.OwnHub = m.Hub
	if in, err := invitation.Parse(request.Code); err == nil && invitation.IsCodeAlone(request.Code) {
		request.Code = string(in.Code)
		request.Mailbox = in.Mailbox
	}
	if request.Remote == "" && request.Code == "" {
		m.refuse(i18n.Errorf("menu.no_code"), &f.code)
		return
	}
	in, _ := invitation.Parse(request.Remote)
	switch {
	case in.Page == hubapi.RouteSignInPage: // It waits for Enter, since a player's code changes who the user is.
		f.addresses = newAddresses()
		m.hub.joinCode(in.Hub).SetText(string(in.Code))
		m.askJoinCode(in.Hub, nil)
		return
	case in.Page == hubapi.RouteTournamentPage && request.Action == intent.Join:
		request = intent.Request{
			Action: intent.Enter, Hub: string(in.Hub), Code: string(in.Code), Local: request.Local, UI: request.UI,
		}
	case request.Remote == "" || in.Hub != "":
		request.Game = "" // The code tells.
	}
	m.submit(request)
}

// isHubAddress reports whether text is the address that goes with a hub's code in the form. As a URL, it would
// otherwise pass for a link to an open game, and wipe the code.
func (a *addresses) isHubAddress(text string) bool {
	in, _ := invitation.Parse(text)
	return in.Address != "" && in.Code == "" && secure.Code(trimmed(&a.code)).ForHub()
}

// moveMisplaced moves a code out of the address field, or an address out of the code field.
func (a *addresses) moveMisplaced() {
	code := trimmed(&a.code)
	in, _ := invitation.Parse(code)
	switch {
	case code == "" && invitation.LooksLikeCode(a.remote.Text()):
		a.code, a.remote = a.remote, a.code
	case in.Address != "" && strings.ContainsAny(code, ".:"):
		a.remote.SetText(code)
		a.code.SetText(string(in.Code))
	}
}

func trimmed(field *tui.Input) string { return strings.TrimSpace(field.Text()) }

// takeInvite fills in the form from a link or a command, and reports whether text was one.
func (m *menu) takeInvite(text string) bool {
	f := &m.guest
	in, err := invitation.Parse(text)
	if err != nil || !in.IsLinkOrCommand {
		return false
	}
	switch {
	case in.Role == transport.Spectator:
		f.role = string(intent.Watch)
	case in.Role == transport.Player || !f.expanded: // A link or a code does not say which.
		f.role = string(intent.Join)
	}
	if in.Hub != "" {
		in.Address = strings.TrimSpace(text)
	}
	if m.section != joinSection {
		m.goTo(joinSection)
	}
	f.game = cmp.Or(in.Game, f.game)
	f.remote.SetText(in.Address)
	f.code.SetText(withMailbox(in))
	m.focusOn(&f.code)
	return true
}

// withMailbox keeps a mailbox in the same field as its code, so that the next code is not looked for there.
func withMailbox(in invitation.Pasted) string {
	if in.Mailbox == "" {
		return string(in.Code)
	}
	return string(in.Code) + " --mailbox " + in.Mailbox
}

// takesInvites reports whether a paste here may be an invitation, and not the answer to a field.
func (m *menu) takesInvites() bool {
	asksAboutHub := m.section == hubSection && (m.hub.choosing || m.hub.needsJoinCode())
	return m.inner == nil && !asksAboutHub
}

// takePaste joins by a pasted link, command or code, and reports whether the text was one.
// A player who has opened the options may want to change them first, and so has to press Enter.
func (m *menu) takePaste(text string) bool {
	in, _ := invitation.Parse(text)
	field := m.form.Focused(m.rows()).Input
	if field == &m.guest.remote && m.guest.isHubAddress(text) {
		return false
	}
	// A bare code in another field, or beside an address, is only that field's text.
	standsAlone := field == nil || field == &m.guest.code && m.guest.remote.Text() == ""
	if !in.IsLinkOrCommand && invitation.IsCodeAlone(text) && standsAlone {
		text = "duel join " + withMailbox(in)
	}
	if !m.takeInvite(text) {
		return false
	}
	if m.guest.expanded {
		m.outcome = outcome{text: m.t("menu.invite_taken")}
	} else {
		m.join()
	}
	return true
}

// forgetGame empties what belonged to a game that is over. The next code would be typed onto the end of its code, and
// sent to the host that was picked for it.
func (f *guestForm) forgetGame() {
	f.code.SetText("")
	if f.picked == f.remote.Text() {
		f.remote.SetText("")
	}
}

// explainRefusal turns advice about flags and commands into a corrected form.
func (m *menu) explainRefusal(err error) {
	f := &m.guest
	switch {
	case err == nil:
		f.forgetGame()
		m.focusOn(&f.code)
	case errors.Is(err, transport.ErrNeedCode):
		m.refuse(i18n.Errorf("menu.refused.need_code"), &f.code)
	case errors.Is(err, transport.ErrWrongCode),
		errors.Is(err, secure.ErrBadCode),
		errors.Is(err, transport.ErrOpenGame):
		m.refuse(err, &f.code)
	case errors.Is(err, direct.ErrNoAnswer), lan.NeedsAddress(err):
		m.expandJoin()
	case errors.Is(err, transport.ErrWatchCode):
		f.role = string(intent.Watch)
		m.outcome.err = i18n.Errorf("menu.refused.watch_code")
	case errors.Is(err, transport.ErrSeatCode):
		f.role = string(intent.Join)
		m.outcome.err = i18n.Errorf("menu.refused.seat_code")
	case errors.Is(err, transport.ErrWrongGame):
		f.game = map[string]string{Xiangqi: Tetris, Tetris: Xiangqi}[f.game]
		m.outcome.err = i18n.Errorf("menu.refused.wrong_game", "title", i18n.Msg("link.game."+f.game))
	}
}
