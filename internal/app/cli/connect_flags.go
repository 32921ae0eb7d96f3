package cli

import (
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/internet"
)

const noAnnounceUsage = "do not make the game known on this network, so that a guest needs its address"

func addHostFlags(cmd *cobra.Command, a *app.App, o *connect.HostOptions) {
	flags := cmd.Flags()
	flags.StringVar(&o.Listen, "listen", "",
		"the local `ADDR`: an address, a port or both (default: every address, and the first free port from 10000)")
	flags.StringVar(&o.Code, "code", "", "your own `CODE`, of eight or more letters and digits (default: a random one)")
	flags.BoolVar(&o.Open, "open", false,
		"admit whoever comes first, with no code; on a hub, list the game in the lobby as a challenge")
	flags.StringSliceVar(&o.Allow, "allow", nil, "admit only a guest from this `ADDR`")
	flags.BoolVar(&o.NoAnnounce, "no-announce", false, noAnnounceUsage)
	addHubFlag(cmd, &o.Hub, "open a room on this hub instead of listening here; \"none\" for no hub"+variableHub)
	flags.BoolVar(&o.Internet, "internet", false, internetUsage)
	flags.StringVar(&o.PublicAddress, "public-address", "",
		"the `HOST[:PORT]` that you have forwarded to this computer on your router")
	addServerFlags(cmd, a)
	cmd.MarkFlagsMutuallyExclusive("code", "open")
}

func addGuestFlags(cmd *cobra.Command, a *app.App, o *connect.Guest) {
	cmd.Flags().StringVar(&o.Code, "code", "",
		"the host's `CODE` (default: the link's, then DUEL_CODE, then you are asked)")
	cmd.Flags().StringVar(&o.Bind, "bind", "", "the local `ADDR` to connect from")
	addHubFlag(cmd, &o.Hub, "the hub that the game is on, in place of HOST"+variableHub)
	cmd.Flags().StringVar(&o.Room, "room", "", "the `ID` of a game in \"duel lobby\", in place of a code")
	addServerFlags(cmd, a)
	cmd.MarkFlagsMutuallyExclusive("code", "room")
}

// The defaults of --hub, as its help gives them. Only a command that always needs a hub falls back on the saved one.
const (
	variableHub = " (default: DUEL_HUB)"
	ownHub      = " (default: DUEL_HUB, then the one saved in the menu)"
)

func addHubFlag(cmd *cobra.Command, hub *connect.Hub, usage string) {
	cmd.Flags().Var(hub, "hub", usage)
	*hub = connect.DefaultHub()
}

func addServerFlags(cmd *cobra.Command, a *app.App) {
	add := func(name, usage string, list *[]string, parse func(string) ([]string, error)) {
		cmd.Flags().Func(name, usage, func(text string) error {
			servers, err := parse(text)
			*list = append(*list, servers...)
			return err
		})
	}
	add("mailbox", "the `URLS` of the servers where friends in different homes meet (default: DUEL_MAILBOX)",
		&a.Servers.Mailboxes, internet.ParseMailboxes)
	add("relay", "the `SERVERS` that pass a game on if there is no direct path, or \"none\" (default: DUEL_RELAY)",
		&a.Servers.Relays, internet.ParseRelays)
	add("stun", "the `SERVERS` that tell Tetris its public address, or \"none\" (default: DUEL_STUN)",
		&a.Servers.STUN, internet.ParseSTUN)
}
