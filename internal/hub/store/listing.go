package store

import (
	"context"
	"slices"
	"strings"

	"github.com/duel/duel/internal/net/hubapi"
)

// The lengths of the lobby's lists.
const (
	maxRoomsListed = 50
	maxGamesListed = 20
	maxLeaders     = 20
)

// These are parts of queries that the lobby and the longer lists share.
const (
	challenging = vacant + ` AND r.listed AND ` + attended
	livePublic  = `phase = 'playing' AND (listed OR rated) AND owner <> ''`
)

// Listing is the lobby as everyone sees it. Its maps have an entry for each of the games.
func (s *Store) Listing(ctx context.Context, gameNames ...string) (hubapi.Listing, error) {
	return read(ctx, s, func(q session) (l hubapi.Listing, err error) {
		l.Challenges, err = describe(queryRooms(q, `SELECT num FROM rooms r
			WHERE `+challenging+` ORDER BY num LIMIT $1`, maxRoomsListed))
		if err != nil {
			return l, err
		}
		l.Live, err = describe(queryRooms(q, `SELECT num FROM rooms
			WHERE `+livePublic+` ORDER BY num DESC LIMIT $1`, maxRoomsListed))
		if err != nil {
			return l, err
		}
		slices.Reverse(l.Live)
		l.Finished, err = describe(queryGames(q, `SELECT num FROM games WHERE public ORDER BY num DESC LIMIT $1`,
			maxGamesListed))
		if err != nil {
			return l, err
		}
		slices.Reverse(l.Finished)
		l.Pools, err = waitingPools(q)
		if err != nil {
			return l, err
		}
		l.Tournaments, err = latestTournaments(q)
		if err != nil {
			return l, err
		}
		l.Seeking = map[string]int{}
		l.Leaders = map[string][]hubapi.Player{}
		for _, name := range gameNames {
			l.Seeking[name], err = column[int](q.row(`SELECT count(DISTINCT s.player) FROM `+withOpener+`
				WHERE `+vacant+` AND r.rated AND r.game = $1 AND `+attended, name))
			if err != nil {
				return l, err
			}
			l.Leaders[name], err = leaders(q, name)
			if err != nil {
				return l, err
			}
		}
		return l, nil
	})
}

// describe turns a query's result into a list for the protocol, which is never nil.
func describe[T interface{ Describe() D }, D any](items []T, err error) ([]D, error) {
	described := []D{}
	for _, item := range items {
		described = append(described, item.Describe())
	}
	return described, err
}

// leaders first asks for settled ratings alone. An index has those in order, so a large hub sorts nothing.
func leaders(q session, gameName string) ([]hubapi.Player, error) {
	settled, err := queryLeaders(q, gameName, `AND provisional = FALSE AND NOT `+grownUncertain, `rating DESC`)
	if err != nil || len(settled) == maxLeaders {
		return settled, err
	}
	return queryLeaders(q, gameName, "", bestFirst)
}

func queryLeaders(q session, gameName, condition, order string) ([]hubapi.Player, error) {
	return list(q, func(row scanner) (hubapi.Player, error) {
		var player ratedPlayer
		err := row.Scan(player.fieldsAfter()...)
		return player.describe(), err
	}, `SELECT p.id, p.name, `+ratingColumns+` FROM ratings JOIN players p ON p.id = ratings.player
		WHERE game = $1 AND NOT p.banned `+condition+` ORDER BY `+order+` LIMIT $2`, gameName, maxLeaders)
}

// waitingPools lists the pools in which someone waits.
func waitingPools(q session) ([]hubapi.Pool, error) {
	pools := []hubapi.Pool{}
	err := each(q, func(row scanner) error {
		var gameName, poolName, player string
		if err := row.Scan(&gameName, &poolName, &player); err != nil {
			return err
		}
		// A game that has one pool names it after itself. Any other pool is named after its clock.
		clock := strings.TrimPrefix(poolName, gameName)
		i := slices.IndexFunc(pools, func(p hubapi.Pool) bool { return p.Game == gameName && p.Time == clock })
		if i < 0 {
			i = len(pools)
			pools = append(pools, hubapi.Pool{Game: gameName, Time: clock})
		}
		pools[i].Players = append(pools[i].Players, player)
		pools[i].Waiting++
		return nil
	}, `SELECT DISTINCT r.game, r.pool, s.player FROM `+withOpener+` WHERE `+vacant+` AND r.rated AND `+attended+`
		ORDER BY r.game, r.pool LIMIT $1`, maxRoomsListed)
	return pools, err
}

// Yours is a player's own part of the lobby, newest first, with a rating for each of the games. It is
// [ErrNotFound] for someone who never signed in.
func (s *Store) Yours(ctx context.Context, id string, gameNames ...string) (*hubapi.Yours, error) {
	return read(ctx, s, func(q session) (*hubapi.Yours, error) {
		name, err := column[string](q.row(`SELECT name FROM players WHERE id = $1`, id))
		if err != nil {
			return nil, ifNoRows(err, ErrNotFound)
		}
		yours := &hubapi.Yours{ID: id, Name: name, Ratings: map[string]hubapi.Player{}}
		for _, gameName := range gameNames {
			player, err := readRating(q, id, gameName)
			if err != nil {
				return nil, err
			}
			player.name = name
			yours.Ratings[gameName] = player.describe()
		}
		yours.Rooms, err = describe(queryRooms(q, `SELECT num FROM rooms WHERE phase NOT IN ('over', 'closed')
			AND num IN (SELECT room FROM seats WHERE player = $1) ORDER BY num DESC LIMIT $2`, id, maxRoomsListed))
		if err != nil {
			return nil, err
		}
		slices.Reverse(yours.Rooms)
		yours.Finished, err = describe(queryGames(q, `SELECT DISTINCT game FROM places WHERE player = $1
			ORDER BY game DESC LIMIT $2`, id, maxGamesListed))
		slices.Reverse(yours.Finished)
		return yours, err
	})
}
