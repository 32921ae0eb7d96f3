package hubcli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/hub/store"
	"github.com/duel/duel/internal/plain"
)

func newPlayersCommand(db *database) *cobra.Command {
	var banned bool
	cmd := &cobra.Command{
		Use:     "players [TEXT]",
		Short:   "List the players seen last, or those with TEXT in their name",
		Example: "  duel-hub players\n  duel-hub players ann\n  duel-hub players --banned",
		Args:    command.AtMost(1),
		RunE: db.administer(func(ctx context.Context, s *store.Store, args []string) error {
			text := strings.Join(args, "")
			players, err := s.FindPlayers(ctx, text)
			if banned && err == nil {
				players, err = s.Banned(ctx)
				players = slices.DeleteFunc(players, func(p store.Player) bool {
					return p.ID != text && !strings.Contains(strings.ToLower(p.Name), strings.ToLower(text))
				})
			}
			if err == nil {
				printPlayers(players)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&banned, "banned", false, "list only those who are banned")
	return cmd
}

func printPlayers(players []store.Player) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	// The name comes last, because its width on a screen is not its length.
	fmt.Fprintln(table, "ID\tLAST SEEN\tBANNED\tNAME")
	for _, p := range players {
		ban := "no"
		if p.Banned {
			ban = strings.TrimSuffix("yes: "+plain.Line(p.Reason, plain.MaxChat), ": ")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", p.ID, p.Seen.Local().Format("2006-01-02 15:04"), ban, plain.Name(p.Name))
	}
}

func newBanCommand(db *database) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:     "ban PLAYER",
		Short:   "Ban a player, by ID or by name, and cut them off if they are playing",
		Example: "  duel-hub ban Mallory --reason \"abuse in chat\"\n  duel-hub ban eh7ddx5bksrgcytl7bka",
		Args:    command.Needs("PLAYER"),
		RunE: db.changePlayer("banned", func(ctx context.Context, s *store.Store, id string) error {
			return s.Ban(ctx, id, plain.Line(reason, plain.MaxChat))
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "a note of `TEXT`, which only operators see")
	return cmd
}

func newUnbanCommand(db *database) *cobra.Command {
	return &cobra.Command{
		Use:     "unban PLAYER",
		Short:   "Lift a ban",
		Example: "  duel-hub unban Mallory",
		Args:    command.Needs("PLAYER"),
		RunE:    db.changePlayer("no longer banned", func(ctx context.Context, s *store.Store, id string) error { return s.Unban(ctx, id) }),
	}
}

func (d *database) changePlayer(outcome string, change func(ctx context.Context, s *store.Store, id string) error) func(*cobra.Command, []string) error {
	return d.administer(func(ctx context.Context, s *store.Store, args []string) error {
		player, err := findPlayer(ctx, s, args[0])
		if err == nil {
			err = change(ctx, s, player.ID)
		}
		if err == nil {
			fmt.Printf("%s (%s) is %s.\n", plain.Name(player.Name), player.ID, outcome)
		}
		return err
	})
}

// findPlayer prefers an ID to a name, since anyone can take another's ID for their name.
func findPlayer(ctx context.Context, s *store.Store, text string) (store.Player, error) {
	if player, err := s.Player(ctx, text); !errors.Is(err, store.ErrNotFound) {
		return player, err
	}
	players, err := s.FindPlayers(ctx, text)
	players = slices.DeleteFunc(players, func(p store.Player) bool { return !strings.EqualFold(p.Name, text) })
	switch {
	case err != nil:
		return store.Player{}, err
	case len(players) == 0:
		return store.Player{}, fmt.Errorf("no player has the ID or name %q: look for them with \"duel-hub players\"", text)
	case len(players) > 1:
		printPlayers(players)
		return store.Player{}, fmt.Errorf("%d players are called %q: give the ID of the one you mean", len(players), text)
	}
	return players[0], nil
}

// administer works on a hub's database, whether or not the hub is running. It never creates one.
func (d *database) administer(work func(context.Context, *store.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if _, err := os.Stat(d.address()); errors.Is(err, fs.ErrNotExist) && !strings.Contains(d.address(), "://") {
			return fmt.Errorf("there is no hub's database at %s: give the --database that the hub runs with", d.address())
		}
		opened, err := d.open(cmd.Context())
		if err != nil {
			return err
		}
		defer opened.Close()
		return work(cmd.Context(), opened, args)
	}
}
