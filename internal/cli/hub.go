package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/invitation"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
)

// hubFlag is --hub. The zero value is no hub, whatever DUEL_HUB says.
type hubFlag struct {
	text string
	// implied is set if the hub is DUEL_HUB's, and so gives way to a host's address.
	implied bool
}

// noHub as the flag's value sets DUEL_HUB aside.
const noHub = "none"

func (h *hubFlag) addFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(h, "hub", usage+" (default: DUEL_HUB)")
	h.imply()
}

// imply gives the flag its default.
func (h *hubFlag) imply() {
	_ = h.Set(os.Getenv("DUEL_HUB"))
	h.implied = true
}

func (h *hubFlag) String() string { return h.text }
func (h *hubFlag) Type() string   { return "URL" }

func (h *hubFlag) Set(text string) error {
	if *h = (hubFlag{text: strings.TrimSpace(text)}); strings.EqualFold(h.text, noHub) {
		h.text = ""
	}
	return nil
}

func (h *hubFlag) address() (lobby.Address, error) {
	if h.text == "" {
		return "", command.Usagef("no hub is named: give its address with --hub, or set DUEL_HUB")
	}
	address, err := lobby.ParseAddress(h.text)
	return address, command.AsUsage(err)
}

// hubClient is this user at a hub. It connects from the local address bind, unless that is empty.
func (a *app) hubClient(hub hubFlag, bind string) (*lobby.Client, error) {
	address, err := hub.address()
	if err != nil {
		return nil, err
	}
	key, err := lobby.LoadKey(a.profile)
	if err != nil {
		return nil, err
	}
	return lobby.NewClient(address, key, a.name, bind), nil
}

// hubRoom is a place that a hub has given this user, and the client that dials it.
type hubRoom struct {
	client *lobby.Client
	lobby.Invite
}

// askHub gets a place with one of the client's requests.
func (a *app) askHub(hub hubFlag, bind string, ask func(*lobby.Client) (lobby.Entry, error)) (hubRoom, error) {
	client, err := a.hubClient(hub, bind)
	if err != nil {
		return hubRoom{}, err
	}
	defer client.Close()
	entry, err := ask(client)
	return hubRoom{client, lobby.Invite{Hub: client.Address, Entry: entry}}, err
}

func (o hostOptions) onHub() bool { return o.hub.text != "" }

// openRoom is a host command's part on a hub.
func (a *app) openRoom(ctx context.Context, o hostOptions, game string, terms any) (hubRoom, error) {
	if len(o.allow) > 0 {
		return hubRoom{}, notOnHub("--allow")
	}
	if o.internet {
		return hubRoom{}, notOnHub("--internet")
	}
	asked := lobby.Open{Game: game, Listed: o.open}
	var err error
	if o.code != "" {
		if asked.Code, err = link.ParseCode(o.code); err != nil {
			return hubRoom{}, command.AsUsage(err)
		}
	}
	if asked.Terms, err = json.Marshal(terms); err != nil {
		return hubRoom{}, err
	}
	return a.askHub(o.hub, "", func(client *lobby.Client) (lobby.Entry, error) { return client.Open(ctx, asked) })
}

func notOnHub(flag string) error {
	return command.Usagef("%s is for a game that you host yourself: leave it out, or do without the hub (--hub %s)", flag, noHub)
}

// pairRoom finds a rated game. Whoever gets the host's seat has to wait for the other.
func (a *app) pairRoom(ctx context.Context, hub hubFlag, asked lobby.Pair) (hubRoom, error) {
	return a.askHub(hub, "", func(client *lobby.Client) (lobby.Entry, error) { return client.Pair(ctx, asked) })
}

// onHub reports whether the game is at a hub: by a pasted link or command, by --hub, or by DUEL_HUB
// unless a host's address is given.
func (o joinOptions) onHub() bool {
	_, _, pasted, _ := lobby.ParseInvite(o.address)
	return pasted || o.room != "" || o.hub.text != "" && (!o.hub.implied || o.address == "" || invitation.LooksLikeCode(o.address))
}

// takeArgs reads a join or watch command's argument, which a game on a hub or nearby can do without.
func (o *joinOptions) takeArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	o.address = args[0]
	return command.Needs("HOST")(cmd, args)
}

// enterRoom is a join or watch command's part on a hub. On a terminal it asks for the code if there is none.
func (a *app) enterRoom(ctx context.Context, o joinOptions, game string) (hubRoom, error) {
	address, code, pasted, err := lobby.ParseInvite(o.address)
	switch {
	case err != nil:
		return hubRoom{}, err
	case pasted:
		o.hub = hubFlag{text: string(address)}
	case o.address != "":
		if code, err = link.ParseCode(o.address); err != nil || o.code != "" || o.room != "" {
			return hubRoom{}, command.Usagef("a game is either at HOST or on a hub: leave out %q, or the hub", o.address)
		}
	default:
		_, code, _, _ = lobby.ParseInvite(o.hub.text)
	}
	return a.askHub(o.hub, o.bind, func(client *lobby.Client) (entry lobby.Entry, err error) {
		asked := lobby.Enter{Game: game, Room: o.room, Watch: o.watch}
		if o.room != "" {
			return client.Enter(ctx, asked)
		}
		try := func(code string) (err error) {
			if asked.Code, err = link.ParseCode(code); err == nil {
				entry, err = client.Enter(ctx, asked)
			}
			return err
		}
		needCode := i18n.Errorf("lobby.need_code")
		switch typed := cmp.Or(o.code, string(code), os.Getenv("DUEL_CODE")); {
		case typed != "":
			err = try(typed)
		case !o.quiet && isTerminal(a.stdin) && isTerminal(a.stderr):
			err = a.askForCode(ctx, needCode, try)
		default:
			err = needCode
		}
		return entry, err
	})
}

// announceRoom tells whoever waits in a room how others get in, on standard error.
func (a *app) announceRoom(invite lobby.Invite) {
	const indent = "    "
	title := a.lang.T("link.game." + invite.Room.Game)
	var lines []string
	switch {
	case invite.Seat != lobby.Host:
		return
	case invite.Room.Rated:
		lines = []string{a.lang.T("lobby.seeking", "title", title, "hub", invite.Hub)}
	case invite.Room.Listed:
		lines = []string{a.lang.T("lobby.challenging", "title", title, "hub", invite.Hub)}
	default:
		lines = []string{a.lang.T("lobby.hosting", "title", title, "hub", invite.Hub)}
	}
	if invite.Code != "" {
		lines = append(lines, "", indent+a.lang.T("invite.code", "code", invite.Code), "", a.lang.T("invite.command"), indent+invite.Command(link.Player))
		if invite.Room.Game == lobby.Xiangqi {
			lines = append(lines, a.lang.T("invite.browser"), indent+invite.URL(link.Player))
		}
	}
	if invite.WatchCode != "" {
		lines = append(lines, "", a.lang.T("invite.spectators"), indent+invite.Command(link.Spectator), indent+invite.URL(link.Spectator))
	}
	fmt.Fprint(a.stderr, strings.Join(lines, "\n")+"\n\n")
}
