package meet

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
)

const (
	// probeAddressFor is how long an address has to show a game, as in any join.
	probeAddressFor = 6 * time.Second
	// otherGameGrace is how much longer the other game has, since both can share a port number.
	otherGameGrace = 300 * time.Millisecond
)

// attempts tries the hosts that a code may be for.
type attempts struct {
	finder
	// connected, if set, is called once a host has let the guest in.
	connected func()
	// err is how the game ended, or the most telling refusal so far.
	err error
}

// elsewhere lists the failures that leave hope of another host, the least telling first.
var elsewhere = []error{
	link.ErrNoAnswer, link.ErrOpenGame, link.ErrNeedCode, link.ErrWrongGame, link.ErrVersion,
	link.ErrWrongCode, link.ErrUnsteady, link.ErrTooManyTries, link.ErrNotAllowed,
}

// hope ranks a failure by how much it tells, and is negative if it leaves none. A refusal that proves
// nothing may be a neighbour's who has copied the code's tag, whatever reason it gives.
func hope(err error) int {
	rank := slices.IndexFunc(elsewhere, func(known error) bool { return errors.Is(err, known) })
	if refusal, ok := errors.AsType[*link.Refusal](err); ok && !refusal.Proven {
		return max(rank, 0)
	}
	return rank
}

// note reports whether an outcome settles the matter.
func (t *attempts) note(err error, played bool) (settled bool) {
	if settled = played || hope(err) < 0; settled || hope(err) > hope(t.err) {
		t.err = err
	}
	return settled
}

func (t *attempts) nearby(ctx context.Context, found lan.Found, hasWatchTag bool) (settled bool) {
	if game := string(found.Kind); t.game != "" && game != t.game {
		return t.note(&link.Refusal{Reason: link.ErrWrongGame.Reason, Game: game}, false)
	}
	g := t.guest
	g.Address, g.Watch = found.Target().String(), g.Watch || t.game == "" && hasWatchTag
	return t.try(ctx, string(found.Kind), g)
}

func (t *attempts) try(ctx context.Context, game string, g Guest) (settled bool) {
	played := false
	g.Hub, g.connected = Hub{}, func() {
		if played = true; t.connected != nil {
			t.connected()
		}
	}
	err := t.play(ctx, game, g)
	if !played && t.game == "" && errors.Is(err, link.ErrWatchCode) {
		g.Watch = true
		err = t.play(ctx, game, g)
	}
	return t.note(err, played)
}

// atAddress joins a host whose address is known. If the game is not, each that answers there is tried.
func (f finder) atAddress(ctx context.Context, game string) error {
	games := []string{game}
	if game == "" {
		var err error
		if games, err = gamesAt(ctx, f.guest); err != nil {
			return err
		}
	}
	tries := attempts{finder: f}
	for _, game := range games {
		if tries.try(ctx, game, f.guest) {
			break
		}
	}
	return tries.err
}

func gamesAt(ctx context.Context, g Guest) ([]string, error) {
	target, _, err := link.ParseTarget(g.Address)
	if err != nil {
		return nil, err
	}
	target.Bind = g.Bind
	probing, stop := context.WithTimeout(ctx, probeAddressFor)
	defer stop()
	games := []string{lobby.Xiangqi, lobby.Tetris}
	failures := make([]error, len(games))
	var probes sync.WaitGroup
	for i, game := range games {
		probes.Go(func() {
			if failures[i] = link.Probe(probing, target, game, game == lobby.Tetris); failures[i] == nil {
				time.AfterFunc(otherGameGrace, stop)
			}
		})
	}
	probes.Wait()

	var there []string
	for i, game := range games {
		if failures[i] == nil {
			there = append(there, game)
		}
	}
	switch {
	case ctx.Err() != nil || there != nil:
		return there, ctx.Err()
	case errors.Is(failures[0], context.DeadlineExceeded):
		return nil, i18n.Errorf("link.no_answer", "host", target)
	}
	return nil, failures[0]
}
