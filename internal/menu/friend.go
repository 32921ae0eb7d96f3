package menu

import (
	"errors"
	"slices"
	"strings"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
)

// friendForm is the connect form. A host's and a guest's fields are kept apart,
// so that one game's address or code never leaks into the other role.
type friendForm struct {
	game, role  string
	host, guest addresses
}

type addresses struct{ remote, code, local tui.Input }

func newFriendForm() friendForm {
	empty := addresses{remote: tui.Input{Limit: maxAddress}, code: tui.Input{Limit: maxCode}, local: tui.Input{Limit: maxAddress}}
	return friendForm{game: Xiangqi, role: string(Host), host: empty, guest: empty}
}

func (f *friendForm) hosting() bool { return f.role == string(Host) }

func (m *menu) friendRows() []form.Row {
	f := &m.friend
	game := m.explained("menu.game", &f.game, m.options("link.game.", Xiangqi, Tetris), "menu.about_game.")
	role := m.explained("menu.role", &f.role, m.options("menu.as.", string(Host), string(Join), string(Watch)), "menu.about_role.")
	rows := []form.Row{game, role}

	switch {
	case !f.hosting():
		rows = append(rows, m.field("menu.remote.", &f.guest.remote), m.field("menu.code.", &f.guest.code))
	case f.game == Xiangqi:
		rows = append(rows, m.xiangqiTermsRows()...)
	default:
		rows = append(rows, m.tetrisMatchRows()...)
	}
	if f.game == Xiangqi {
		rows = append(rows, m.boardRow())
	}
	rows = append(rows, m.nameRow(), form.Row{})
	if f.hosting() {
		rows = append(rows, m.field("menu.own_code.", &f.host.code), m.field("menu.listen.", &f.host.local), m.field("menu.allow.", &f.host.remote))
	} else {
		rows = append(rows, m.field("menu.bind.", &f.guest.local))
	}
	return append(rows, form.Row{}, form.Row{Help: role.Help, Buttons: []form.Button{
		{Label: m.t("menu.go." + f.role), Press: m.connect},
		{Label: m.t("terminal.key.help"), Press: m.openHelp},
		{Label: m.t("menu.about.title"), Press: m.openAbout},
		{Label: m.t("terminal.cancel"), Press: m.close},
	}})
}

func (m *menu) connect() {
	f := &m.friend
	fields := &f.host
	if !f.hosting() {
		fields = &f.guest
		// Some terminals deliver a paste as typing.
		_ = m.takeInvite(fields.remote.Text()) || m.takeInvite(fields.code.Text())
	}
	request := Request{
		Action: Action(f.role), Game: f.game, UI: m.xiangqi.ui,
		Local: trimmed(&fields.local), Remote: trimmed(&fields.remote), Code: trimmed(&fields.code),
	}
	switch {
	case !f.hosting() && request.Remote == "":
		m.refuse(i18n.Errorf("menu.no_address"), &fields.remote)
		return
	case !f.hosting():
	case f.game == Tetris:
		m.tetris.fillMatch(&request)
	case !m.fillXiangqi(&request):
		return
	}
	m.submit(request)
}

func trimmed(field *tui.Input) string { return strings.TrimSpace(field.Text()) }

// takeInvite fills in the form from a host's link or command, and reports whether text was one.
func (m *menu) takeInvite(text string) bool {
	words := strings.Fields(text)
	role, game := string(Join), Xiangqi
	verb := slices.IndexFunc(words, func(word string) bool { return word == string(Join) || word == string(Watch) })
	switch {
	case verb > 0 && (words[verb-1] == Xiangqi || words[verb-1] == Tetris):
		role, game = words[verb], words[verb-1]
	case strings.Contains(text, link.UDPScheme+"://"):
		game = Tetris
	case !strings.Contains(text, "://"):
		return false
	}
	target, code, err := link.ParseTarget(text)
	if err != nil {
		return false
	}
	address := target.String()
	if target.TLS {
		address = "https://" + address
	}
	f := &m.friend
	if verb < 0 && !f.hosting() {
		role = f.role // A link does not say which.
	}
	m.tab, f.game, f.role = friendTab, game, role
	f.guest.remote.SetText(address)
	f.guest.code.SetText(string(code))
	m.form.Focus(len(m.rows()) - 1)
	return true
}

// explainRefusal turns advice about flags and commands into a corrected form.
func (m *menu) explainRefusal(err error) {
	f := &m.friend
	fields := &f.guest
	if f.hosting() {
		fields = &f.host
	}
	switch {
	case errors.Is(err, link.ErrNeedCode):
		m.refuse(i18n.Errorf("menu.refused.need_code"), &fields.code)
	case errors.Is(err, link.ErrWrongCode), errors.Is(err, link.ErrBadCode), errors.Is(err, link.ErrOpenGame):
		m.refuse(err, &fields.code)
	case errors.Is(err, link.ErrNoAnswer):
		m.refuse(err, &fields.remote)
	case errors.Is(err, link.ErrWatchCode):
		f.role, m.outcome.err = string(Watch), i18n.Errorf("menu.refused.watch_code")
	case errors.Is(err, link.ErrSeatCode):
		f.role, m.outcome.err = string(Join), i18n.Errorf("menu.refused.seat_code")
	case errors.Is(err, link.ErrWrongGame):
		f.game = map[string]string{Xiangqi: Tetris, Tetris: Xiangqi}[f.game]
		m.outcome.err = i18n.Errorf("menu.refused.wrong_game", "title", i18n.Msg("link.game."+f.game))
		m.form.Focus(firstRow)
	}
}
