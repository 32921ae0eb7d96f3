package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
)

func TestALeaderWhoseRatingHasGrownUncertainFallsBehind(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		_, log := r.rated("ann", "bob")
		check(t, log.Commit(ending(1, 1, 2)))
		// Such a rating stays settled for 96 days.
		r.exec(`UPDATE ratings SET deviation = 100, volatility = 0.06, provisional = FALSE`)
		for days, first := range map[time.Duration]string{95: "ann", 98: "bob"} {
			idle := days * 24 * time.Hour
			r.exec(`UPDATE ratings SET played = {now} - $1 WHERE player = 'ann'`, idle.Milliseconds())
			leaders := r.listing().Leaders[hubapi.Xiangqi]
			equal(t, "the lobby's first", leaders[0].ID, first)
			equal(t, "whether the second is provisional", leaders[1].Provisional, first == "bob")
			ranked, err := r.Leaders(t.Context(), hubapi.Xiangqi, Search{})
			check(t, err)
			equal(t, "the long list's first", ranked.Items[0].ID, first)
		}
	})
}

// addRatedPlayers adds p1, p2 and so on, each better than the next. All have just played, and have settled ratings.
func (r rig) addRatedPlayers(count int) {
	numbers := fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `,
		count)
	r.exec(numbers + `INSERT INTO players (id, name, seen, folded, spelling, looks)
		SELECT 'p' || n, 'p' || n, {now}, 'p' || n, 'p' || n, 'p' || n FROM numbers`)
	r.exec(numbers + `INSERT INTO ratings (player, game, rating, deviation, volatility, provisional, games, played)
		SELECT 'p' || n, 'xiangqi', 2500 - n / 100.0, 100, 0.06, FALSE, 30, {now} FROM numbers`)
}

func TestTheLobbyListsTheFirstOfTheLongListHoweverManyAreSettled(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		r.addRatedPlayers(maxLeaders + 2)
		wantLeaders := func(first, last string) {
			t.Helper()
			leaders := r.listing().Leaders[hubapi.Xiangqi]
			equal(t, "how many lead", len(leaders), maxLeaders)
			equal(t, "the first", leaders[0].ID, first)
			equal(t, "the last", leaders[maxLeaders-1].ID, last)
			ranked, err := r.Leaders(t.Context(), hubapi.Xiangqi, Search{})
			check(t, err)
			for place, leader := range leaders {
				equal(t, fmt.Sprint("place ", place+1), leader, ranked.Items[place].Player)
			}
		}
		wantLeaders("p1", "p20")
		r.exec(`UPDATE ratings SET played = 0 WHERE player = 'p1'`)
		wantLeaders("p2", "p21")
		r.exec(`UPDATE ratings SET deviation = 200, provisional = TRUE WHERE player = 'p2'`)
		wantLeaders("p3", "p22")
		r.exec(`UPDATE players SET banned = TRUE WHERE id = 'p3'`)
		wantLeaders("p4", "p1")
	})
}

// BenchmarkListing reads the lobby of a hub with 100,000 rated players, of whom nine in ten have long been away.
func BenchmarkListing(b *testing.B) {
	for kind, empty := range databases {
		b.Run(kind, func(b *testing.B) {
			r := openRig(b, empty(b))
			r.addRatedPlayers(100_000)
			r.exec(`UPDATE ratings SET played = 0 WHERE player NOT LIKE '%0'`)
			for b.Loop() {
				r.listing()
			}
		})
	}
}
