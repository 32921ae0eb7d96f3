package app

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/duel/duel/internal/app/lobbytext"
	"github.com/duel/duel/internal/net/connect"
	"github.com/duel/duel/internal/net/hubclient"
	"github.com/duel/duel/internal/sys/profile"
)

// ShowLobby prints a hub's challenges, live games and best players.
func (a *App) ShowLobby(ctx context.Context, hub connect.Hub, asJSON bool) error {
	return a.asPlayer(hub, func(client *hubclient.Client) error {
		listing, err := client.Lobby(ctx)
		if err != nil {
			return err
		}
		if asJSON {
			return json.NewEncoder(a.Stdout).Encode(listing)
		}
		var hubFlag string
		if !hub.Implied || hub.Address == "" { // Only DUEL_HUB goes without saying for a host.
			hubFlag = " --hub " + client.Address.Quoted()
		}
		_, err = fmt.Fprint(a.Stdout, lobbytext.Page(a.Lang, listing, hubFlag))
		return err
	})
}

// OpenFinished reviews or replays a game that was played on a hub. The record is kept only while it is open.
func (a *App) OpenFinished(ctx context.Context, hub connect.Hub, game, id string, fronts FrontEnds) error {
	data, err := a.User().Record(ctx, hub, id)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "duel-")
	if err != nil {
		return profile.Unwritable(os.TempDir(), err)
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, game)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return profile.Unwritable(path, err)
	}
	if game == Tetris {
		return a.ReplayTetris(ctx, path, fronts.Seat)
	}
	return a.Review(ctx, ReviewOptions{File: path, Board: fronts.Board})
}
