package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"math"
	"time"

	"github.com/duel/duel/internal/net/seating"

	"github.com/duel/duel/internal/hub/rating"
	"github.com/duel/duel/internal/net/hubapi"
)

// ratingColumns follow a player's ID and name in a query that fills a [ratedPlayer].
const ratingColumns = `ratings.rating, ratings.deviation, ratings.volatility, ratings.games, {now} - ratings.played`

// grownUncertain adds the time since a rating's last game, as [rating.Rating.Idle] does. The column provisional tells
// only how that game left it.
var grownUncertain = fmt.Sprintf(`(deviation * deviation + volatility * volatility * %f * ({now} - played) / %d > %d)`,
	rating.Scale*rating.Scale, rating.Period.Milliseconds(), rating.ProvisionalDeviation*rating.ProvisionalDeviation)

// bestFirst puts settled ratings first, so that one lucky game does not lead.
var bestFirst = `(provisional OR ` + grownUncertain + `), rating DESC`

// ratedPlayer is a player with their row of ratings, which is null before their first rated game.
type ratedPlayer struct {
	id, name                     string
	value, deviation, volatility sql.NullFloat64
	games, idleMillis            sql.NullInt64
}

// fieldsAfter lists the fields to scan, after those of the columns that come first.
func (p *ratedPlayer) fieldsAfter(others ...any) []any {
	return append(others, &p.id, &p.name, &p.value, &p.deviation, &p.volatility, &p.games, &p.idleMillis)
}

func (p *ratedPlayer) rating() rating.Rating {
	if !p.value.Valid {
		return rating.Unrated()
	}
	last := rating.Rating{Value: p.value.Float64, Deviation: p.deviation.Float64, Volatility: p.volatility.Float64}
	return last.Idle(time.Duration(p.idleMillis.Int64) * time.Millisecond)
}

func (p *ratedPlayer) describe() hubapi.Player {
	player := hubapi.Player{ID: p.id, Name: p.name}
	if p.value.Valid {
		current := p.rating()
		player.Rating = points(current)
		player.Provisional = current.Provisional()
		player.Games = int(p.games.Int64)
	}
	return player
}

// readRating gives a player's rating in one game, without their name.
func readRating(q session, id, gameName string) (ratedPlayer, error) {
	player := ratedPlayer{id: id}
	err := q.row(`SELECT player, '', `+ratingColumns+` FROM ratings WHERE player = $1 AND game = $2`, id, gameName).
		Scan(player.fieldsAfter()...)
	return player, ifNoRows(err, nil)
}

func points(r rating.Rating) int { return max(1, int(math.Round(r.Value))) }

// ratingsAfter counts one game as a rating period of its own, in which each player has met each of the others.
func ratingsAfter(before []rating.Rating, ranking seating.Ranking) (after []rating.Rating) {
	for seat, own := range before {
		var outcomes []rating.Outcome
		for other, opponent := range before {
			if other != seat {
				score := float64(cmp.Compare(ranking[other], ranking[seat])+1) / 2 // A loss is 0, and a win 1.
				outcomes = append(outcomes, rating.Outcome{Opponent: opponent, Score: score})
			}
		}
		after = append(after, own.After(outcomes...))
	}
	return after
}

// rate gives the players of the stored game with that number their new ratings.
func rate(q session, num int64, gameName string, players []hubapi.Player, ranking seating.Ranking) error {
	// A player may finish games at two hubs at once. One lock for all cannot be taken in the wrong order.
	if err := q.lock("ratings"); err != nil {
		return err
	}
	var before []rating.Rating
	for _, player := range players {
		rated, err := readRating(q, player.ID, gameName)
		if err != nil {
			return err
		}
		before = append(before, rated.rating())
	}
	for seat, next := range ratingsAfter(before, ranking) {
		err := q.exec(`INSERT INTO ratings (player, game, rating, deviation, volatility, provisional, games, played)
			VALUES ($1, $2, $3, $4, $5, $6, 1, {now})
			ON CONFLICT (player, game) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
				volatility = excluded.volatility, provisional = excluded.provisional, games = ratings.games + 1,
				played = excluded.played`,
			players[seat].ID, gameName, next.Value, next.Deviation, next.Volatility, next.Provisional())
		if err != nil {
			return err
		}
		if err := notePoints(q, num, seat, next); err != nil {
			return err
		}
	}
	return nil
}

// notePoints keeps the rating that a game has given a seat, for the player's graph.
func notePoints(q session, num int64, seat int, after rating.Rating) error {
	return q.exec(`UPDATE places SET rating = $3 WHERE game = $1 AND seat = $2`, num, seat, points(after))
}
