package link

import (
	"context"
	"errors"
)

// Probe reports whether a host of the game answers at the target before the context ends. It can take no seat.
func Probe(ctx context.Context, target Target, game string, overUDP bool) bool {
	route, err := target.resolve(ctx)
	if err != nil {
		return false
	}
	probe := probeTCP
	if overUDP {
		probe = probeUDP
	}
	return errors.Is(probe(ctx, route, Protocol{Game: game}), ErrVersion)
}
