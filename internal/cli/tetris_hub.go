package cli

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/tetris/wellline"
)

func (a *app) hostTetrisAtHub(ctx context.Context, o tetrisHostOptions, setup battle.Setup) error {
	if err := a.checkWellUI(o.ui); err != nil {
		return err
	}
	setup.Seed = 0 // The terms are public, so a seed goes to the room itself.
	room, err := a.openRoom(ctx, o.hostOptions, lobby.Tetris, setup)
	if err != nil {
		return err
	}
	return a.playTetrisAtHub(ctx, room, o.tetrisSeat, o.seed)
}

func (a *app) joinTetrisAtHub(ctx context.Context, o tetrisJoinOptions) error {
	room, err := a.enterRoom(ctx, o.joinOptions, lobby.Tetris)
	if err != nil {
		return err
	}
	return a.playTetrisAtHub(ctx, room, o.tetrisSeat, nil)
}

type tetrisPairOptions struct {
	hub hubFlag
	tetrisSeat
}

func newTetrisPairCommand(a *app) *cobra.Command {
	var o tetrisPairOptions
	cmd := &cobra.Command{
		Use:     "pair",
		Short:   "Play a rated match against whoever is waiting on a hub",
		Example: "  duel tetris pair --hub hub.example.org",
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.pairTetris(cmd.Context(), o) },
	}
	o.hub.addFlag(cmd, "the hub's `URL`")
	o.tetrisSeat.addFlags(cmd)
	return cmd
}

func (a *app) pairTetris(ctx context.Context, o tetrisPairOptions) error {
	if err := a.checkWellUI(o.ui); err != nil {
		return err
	}
	room, err := a.pairRoom(ctx, o.hub, lobby.Pair{Game: lobby.Tetris})
	if err != nil {
		return err
	}
	return a.playTetrisAtHub(ctx, room, o.tetrisSeat, nil)
}

// playTetrisAtHub takes up a place in a room. The hub picks the seed, unless one is given.
func (a *app) playTetrisAtHub(ctx context.Context, room hubRoom, s tetrisSeat, seed *uint64) error {
	var wish json.RawMessage
	botSeed := randomSeed()
	if seed != nil {
		wish, _ = json.Marshal(map[string]uint64{"seed": *seed}) // It cannot fail.
		botSeed = *seed
	}
	hub, err := room.client.Carry(ctx, room.Entry, wish)
	if err != nil {
		return err
	}
	seat := battle.Guest
	if room.Seat == lobby.Host {
		seat = battle.Host
	}
	options := a.runnerOptions(s, seat, battle.Setup{Seed: botSeed})
	options.WatchCommand = room.Command(link.Spectator)
	game := runner.AtHub(hub, room.Seat, options)
	if room.Seat == lobby.Host {
		a.announceRoom(room.Invite)
		if s.ui != wellJSON {
			err = game.AwaitGuest(ctx)
		} else if err = wellline.Waiting(a.stdout, room.Invite); err == nil {
			_ = game.AwaitGuest(ctx) // A script that stops waiting is still owed the end event.
		}
	}
	if err != nil {
		_ = game.Close()
		return err
	}
	return a.showGame(ctx, s.ui, game)
}
