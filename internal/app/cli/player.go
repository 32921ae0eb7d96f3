package cli

import (
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/command"
)

func newPlayerGroup(a *app.App) *cobra.Command {
	group := command.Group("player", "Add a device on a hub, sign out, or mute or block a player",
		"  duel player add-device --hub https://hub.example.org\n  duel player block Mallory")
	var hub connect.Hub
	add := func(use, short, example string, args cobra.PositionalArgs, run func(*cobra.Command, []string) error) {
		cmd := &cobra.Command{Use: use, Short: short, Example: "  duel player " + example, Args: args, RunE: run}
		addHubFlag(cmd, &hub, "the hub that the player is on"+ownHub)
		group.AddCommand(cmd)
	}
	mute := func(verb, short string, how hubapi.Mute) {
		add(verb+" NAME", short, verb+" Mallory", command.Needs("NAME"), func(cmd *cobra.Command, args []string) error {
			return a.Mute(cmd.Context(), hub, args[0], how)
		})
	}

	add("show", "Show your name there, your page, and whom you have muted", "show", command.Needs(),
		func(cmd *cobra.Command, _ []string) error { return a.ShowPlayer(cmd.Context(), hub) })
	add("add-device", "Print a code that signs a browser or another duel in as you", "add-device", command.Needs(),
		func(cmd *cobra.Command, _ []string) error { return a.AddDevice(cmd.Context(), hub) })
	add("sign-in CODE", "Give a hub's join code, or the code of a player to become",
		"sign-in HUB-K7Q-M2X-PD4 --hub https://hub.example.org", command.Needs("CODE"),
		func(cmd *cobra.Command, args []string) error { return a.SignIn(cmd.Context(), hub, args[0]) })
	add("sign-out", "Sign this device out", "sign-out", command.Needs(),
		func(cmd *cobra.Command, _ []string) error { return a.SignOut(cmd.Context(), hub, false) })
	add("sign-out-others", "Sign all your other devices out", "sign-out-others", command.Needs(),
		func(cmd *cobra.Command, _ []string) error { return a.SignOut(cmd.Context(), hub, true) })
	mute("mute", "Get no chat from a player", hubapi.Mute{Muted: true})
	mute("block", "Mute a player, and meet them only in tournaments", hubapi.Mute{Blocked: true})
	mute("allow", "Undo a mute or a block", hubapi.Mute{})
	return group
}
