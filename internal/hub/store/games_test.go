package store

import (
	"errors"
	"testing"
	"time"

	"github.com/duel/duel/internal/hub/room"
	"github.com/duel/duel/internal/lobby"
)

func TestAResultCountsOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		played, ledger := r.rated("ann", "bob")
		equal(t, "live", ids(r.listing().Live), []string{played.ID})
		check(t, ledger.Commit(ending(1, "guest")))
		ledger = r.take(played.ID, "a")
		check(t, ledger.Commit(ending(1, "host")))
		check(t, ledger.Commit(ending(2, "none")))

		bob := lobby.Player{ID: "bob", Name: "Name of bob", Rating: 1662, Provisional: true, Games: 1}
		ann := lobby.Player{ID: "ann", Name: "Name of ann", Rating: 1338, Provisional: true, Games: 1}
		game, err := r.Game(t.Context(), GameID(played.ID, 1))
		check(t, err)
		equal(t, "the game", game, Game{Public: true, Record: []byte("record\x00\xff"), Finished: lobby.Finished{
			ID: game.ID, Game: lobby.Xiangqi, Ended: game.Ended, Rated: true, Host: ann, Guest: bob, Winner: "guest", Reason: "resigned",
		}})
		l := r.listing()
		equal(t, "the leaders", l.Leaders, map[string][]lobby.Player{lobby.Xiangqi: {bob, ann}, lobby.Tetris: {}})
		equal(t, "live", l.Live, []lobby.Room{})
		equal(t, "the older finished games", l.Finished[1:], []lobby.Finished{game.Finished})
		equal(t, "an unscored game is rated", l.Finished[0].Rated, false)
		equal(t, "Bob's ratings", r.yours("bob").Ratings, map[string]lobby.Player{lobby.Xiangqi: bob, lobby.Tetris: {ID: "bob", Name: bob.Name}})

		check(t, r.Ban(t.Context(), "bob", "cheated"))
		equal(t, "the leaders after a ban", r.listing().Leaders[lobby.Xiangqi], []lobby.Player{ann})
	})
}

func TestAPrivateGameIsUnratedAndItsPlayersOwn(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		id := r.open(roomFor("ann")).ID
		equal(t, "challenges", r.listing().Challenges, []lobby.Room{})
		_, _, err := r.Sit(t.Context(), id, sitter("bob"))
		check(t, err)
		ledger := r.take(id, "a")
		check(t, ledger.Commit(ending(1, "host")))
		check(t, ledger.Commit(room.Change{Phase: room.Playing}))

		l := r.listing()
		equal(t, "what is public", len(l.Live)+len(l.Finished), 0)
		for player, want := range map[string]int{"ann": 1, "bob": 1, "cat": 0} {
			_, err := r.SignIn(t.Context(), player, player)
			check(t, err)
			y := r.yours(player)
			equal(t, player+"'s rooms, games and rating", [3]int{len(y.Rooms), len(y.Finished), y.Ratings[lobby.Xiangqi].Rating}, [3]int{want, want, 0})
		}
		game, err := r.Game(t.Context(), GameID(id, 1))
		check(t, err)
		equal(t, "public", game.Public, false)
	})
}

func TestGamesThatEndTogetherAllCount(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		const rooms, each = 4, 10
		hubs, players := []rig{r, r.another()}, []string{"ann", "bob"}
		var ledgers [rooms]*Ledger
		for i := range ledgers {
			_, ledgers[i] = hubs[i%2].rated(players[i%2], players[1-i%2])
		}
		check(t, errors.Join(together(rooms, func(i int) (err error) {
			for number := 1; number <= each && err == nil; number++ {
				err = ledgers[i].Commit(ending(number, "draw"))
			}
			return err
		})...))
		settled := lobby.Player{ID: "ann", Name: "Name of ann", Rating: 1500, Games: rooms * each}
		equal(t, "Ann", r.yours("ann").Ratings[lobby.Xiangqi], settled)
		equal(t, "games listed", len(r.listing().Finished), maxGamesListed)

		_, lucky := r.rated("cat", "dan")
		check(t, lucky.Commit(ending(1, "host")))
		equal(t, "who is third, behind the settled ratings", r.listing().Leaders[lobby.Xiangqi][2].ID, "cat")

		r.exec(`UPDATE ratings SET played = played - $1`, (3 * 365 * 24 * time.Hour).Milliseconds())
		settled.Provisional = true
		equal(t, "Ann, years later", r.yours("ann").Ratings[lobby.Xiangqi], settled)
	})
}
