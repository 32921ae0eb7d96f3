package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/duel/duel/internal/link"
)

// announce tells the host how its friends get in, on standard error. Unless guestCame is called first,
// it adds a word about firewalls after 30 s.
func (a *app) announce(invite link.Invite) (guestCame func()) {
	fmt.Fprint(a.stderr, a.inviteText(invite))
	hint := time.AfterFunc(link.FirewallHintAfter, func() { fmt.Fprintln(a.stderr, invite.FirewallHint().In(a.lang)) })
	return func() { hint.Stop() }
}

func (a *app) inviteText(invite link.Invite) string {
	const indent = "    "
	code := a.lang.T("invite.open")
	if invite.Code != "" {
		code = a.lang.T("invite.code", "code", invite.Code)
	}
	paste := "invite.command"
	if invite.Outside.Public.IsValid() {
		paste = "internet.command"
	}
	lines := []string{
		a.lang.T("invite.hosting", "title", a.lang.T("link.game."+invite.Game)),
		"",
		indent + a.lang.T("invite.addresses", "list", strings.Join(invite.Places(), "  ")),
		indent + code,
		"",
		a.lang.T(paste),
		indent + invite.Command(link.Player),
	}
	if short := invite.ShortCommand(); short != "" {
		lines = append(lines, a.lang.T("invite.nearby"), indent+short)
	}
	if invite.ServesBrowsers() {
		lines = append(lines, a.lang.T("invite.browser"), indent+invite.URL(link.Player))
	}
	lines = append(lines, a.otherWaysIn(invite, indent)...)
	lines = append(lines, "", a.lang.T("invite.spectators"), indent+invite.Command(link.Spectator))
	if invite.ServesBrowsers() {
		lines = append(lines, indent+invite.URL(link.Spectator))
	}
	if invite.Outside.Err != nil {
		lines = append(lines, "", a.lang.Error(invite.Outside.Err))
	}
	return strings.Join(lines, "\n") + "\n\n"
}
