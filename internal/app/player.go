package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/hubclient"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/term/qr"
	"github.com/duel/duel/internal/text/i18n"
)

// asPlayer works with a client of the user's hub, which leaves a name that they have there alone.
func (a *App) asPlayer(hub connect.Hub, work func(*hubclient.Client) error) error {
	client, err := a.User().Client(hub, "")
	if err != nil {
		return err
	}
	defer client.Close()
	client.KeepName = true
	return work(client)
}

func (a *App) print(key string, args ...any) { fmt.Fprintln(a.Stdout, a.Lang.T(key, args...)) }

// ShowPlayer prints who the user is on a hub.
func (a *App) ShowPlayer(ctx context.Context, hub connect.Hub) error {
	return a.asPlayer(hub, func(client *hubclient.Client) error { return a.printAccount(ctx, client) })
}

func (a *App) printAccount(ctx context.Context, client *hubclient.Client) error {
	account, err := client.Account(ctx)
	if err != nil {
		return err
	}
	a.print("hub.playing_as", "name", account.Name)
	a.print("people.devices", "count", account.Devices)
	a.print("people.own_page", "link", client.Address.URL(hubapi.RoutePlayerPage)+"#"+account.ID)
	for _, other := range account.Muted {
		a.print(muteKey(hubapi.Mute{Muted: true, Blocked: other.Blocked}), "name", other.Name)
	}
	return nil
}

// AddDevice prints a code that signs another device in as the user.
func (a *App) AddDevice(ctx context.Context, hub connect.Hub) error {
	return a.asPlayer(hub, func(client *hubclient.Client) error {
		code, err := client.NewDeviceCode(ctx, false)
		if err != nil {
			return err
		}
		link := client.Address.SignInLink(code)
		a.print("people.add_text", "minutes", hubapi.DeviceCodeMinutes)
		if a.User().Attended() {
			qr.Print(a.Stderr, link, true)
		}
		fmt.Fprintf(a.Stdout, "    %s\n    %s\n", link, signInCommand(client, code))
		return nil
	})
}

func signInCommand(client *hubclient.Client, code secure.Code) string {
	return fmt.Sprintf("duel player sign-in %s --hub %s", code, client.Address.Quoted())
}

// SignIn gives a hub its join code, or the code of a player whom this device is to be. A link with either will do.
func (a *App) SignIn(ctx context.Context, hub connect.Hub, typed string) error {
	if link, err := invitation.Parse(typed); link.Page == hubapi.RouteSignInPage {
		if err != nil {
			return command.AsUsage(err)
		}
		hub = connect.Hub{Address: string(link.Hub)}
		typed = string(link.Code)
	}
	code, err := secure.ParseCode(typed)
	if err != nil {
		return command.AsUsage(err)
	}
	client, err := a.User().Client(hub, "")
	if err != nil {
		return err
	}
	defer client.Close()
	client.Code = code
	client.OnOtherName = nil // The account has the name.
	return a.printAccount(ctx, client)
}

// SignOut parts this device from the user's player, or all of that player's others. It never loses the player: the
// last device gets a code to come back with.
func (a *App) SignOut(ctx context.Context, hub connect.Hub, others bool) error {
	return a.asPlayer(hub, func(client *hubclient.Client) error {
		account, err := client.Account(ctx)
		if err != nil {
			return err
		}
		if account.Devices == 1 && !others {
			code, err := client.NewDeviceCode(ctx, true)
			if err != nil {
				return err
			}
			a.print("people.return_text", "name", account.Name)
			fmt.Fprintf(a.Stdout, "    %s\n", signInCommand(client, code))
		}
		if err := client.SignOut(ctx, others); err != nil {
			return err
		}
		if others {
			a.print("people.others_signed_out")
		} else {
			a.print("people.signed_out")
		}
		return nil
	})
}

// Mute sets what the user does about the player who has a name.
func (a *App) Mute(ctx context.Context, hub connect.Hub, name string, how hubapi.Mute) error {
	return a.asPlayer(hub, func(client *hubclient.Client) error {
		account, err := client.Account(ctx)
		if err != nil {
			return err
		}
		found, err := client.FindPlayers(ctx, name)
		if err != nil {
			return err
		}
		for _, muted := range account.Muted { // A search leaves out those who have been banned since.
			found = append(found, muted.Player)
		}
		i := slices.IndexFunc(found, func(p hubapi.Player) bool {
			return p.ID != account.ID && strings.EqualFold(norm.NFKC.String(p.Name), norm.NFKC.String(name))
		})
		if i < 0 {
			return i18n.Errorf("people.nobody_called", "name", name)
		}
		if err := client.Mute(ctx, found[i].ID, how); err != nil {
			return err
		}
		a.print(muteKey(how), "name", found[i].Name)
		return nil
	})
}

func muteKey(how hubapi.Mute) string {
	switch {
	case how.Blocked:
		return "people.is.blocked"
	case how.Muted:
		return "people.is.muted"
	}
	return "people.is.heard"
}
