package store

import (
	"database/sql"
	"math"
	"time"

	"github.com/duel/duel/internal/hub/glicko"
	"github.com/duel/duel/internal/lobby"
)

// These add the ratings of the host and the guest to a query for rooms or games r.
const (
	ratingColumns = hostRating + `, g.rating, g.deviation, g.volatility, g.games, {now} - g.played`
	hostRating    = `h.rating, h.deviation, h.volatility, h.games, {now} - h.played`
	joinRatings   = `LEFT JOIN ratings h ON h.player = r.host AND h.game = r.game
		LEFT JOIN ratings g ON g.player = r.guest AND g.game = r.game`
)

// storedRating is a row of ratings, or the lack of one.
type storedRating struct {
	value, deviation, volatility sql.NullFloat64
	games, idle                  sql.NullInt64
}

// after lists the fields to scan, behind others.
func (r *storedRating) after(others ...any) []any {
	return append(others, &r.value, &r.deviation, &r.volatility, &r.games, &r.idle)
}

func (r *storedRating) current() glicko.Rating {
	if !r.value.Valid {
		return glicko.Unrated()
	}
	last := glicko.Rating{Value: r.value.Float64, Deviation: r.deviation.Float64, Volatility: r.volatility.Float64}
	return last.Idle(time.Duration(r.idle.Int64) * time.Millisecond)
}

func (r *storedRating) show(p *lobby.Player) {
	if r.value.Valid {
		now := r.current()
		p.Rating, p.Provisional, p.Games = max(1, int(math.Round(now.Value))), now.Provisional(), int(r.games.Int64)
	}
}

// bothRatings receives ratingColumns.
type bothRatings struct{ host, guest storedRating }

func (b *bothRatings) after(others ...any) []any { return b.guest.after(b.host.after(others...)...) }

func (b *bothRatings) show(host, guest *lobby.Player) {
	b.host.show(host)
	b.guest.show(guest)
}

// rate counts one game, as a rating period of its own.
func rate(q session, game, host, guest string, hostScore float64) error {
	// A player may finish games at two hubs at once. One lock for all cannot be taken in the wrong order.
	if err := q.lock("ratings"); err != nil {
		return err
	}
	players, scores := [2]string{host, guest}, [2]float64{hostScore, 1 - hostScore}
	var before [2]storedRating
	for i, player := range players {
		err := q.row(`SELECT `+hostRating+` FROM ratings h WHERE h.player = $1 AND h.game = $2`, player, game).Scan(before[i].after()...)
		if orElse(err, nil) != nil {
			return err
		}
	}
	for i, player := range players {
		next := before[i].current().After(glicko.Outcome{Opponent: before[1-i].current(), Score: scores[i]})
		err := q.exec(`INSERT INTO ratings (player, game, rating, deviation, volatility, provisional, games, played)
			VALUES ($1, $2, $3, $4, $5, $6, $7, {now})
			ON CONFLICT (player, game) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
				volatility = excluded.volatility, provisional = excluded.provisional, games = excluded.games, played = excluded.played`,
			player, game, next.Value, next.Deviation, next.Volatility, next.Provisional(), before[i].games.Int64+1)
		if err != nil {
			return err
		}
	}
	return nil
}
