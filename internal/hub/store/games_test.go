package store

import (
	"cmp"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/seating"

	"github.com/duel/duel/internal/hub/game"
	"github.com/duel/duel/internal/net/hubapi"
)

func TestAResultCountsOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		played, log := r.rated("ann", "bob")
		equal(t, "live", ids(r.listing().Live), []string{played.ID})
		check(t, log.Commit(ending(1, 2, 1)))
		log = r.take(played.ID, "a")
		check(t, log.Commit(ending(1, 1, 2)))
		check(t, log.Commit(ending(2)))

		bob := hubapi.Player{ID: "bob", Name: "Name of bob", Rating: 1662, Provisional: true, Games: 1}
		ann := hubapi.Player{ID: "ann", Name: "Name of ann", Rating: 1338, Provisional: true, Games: 1}
		stored, err := r.Game(t.Context(), GameID(played.ID, 1))
		check(t, err)
		equal(t, "the game", stored, game.Finished{
			ID: stored.ID, Game: hubapi.Xiangqi, Ended: stored.Ended, Rated: true, Public: true,
			Players: []hubapi.Player{ann, bob},
			Result:  game.Result{Ranking: seating.Ranking{2, 1}, Reason: "resigned", Record: []byte("record\x00\xff")},
		})
		l := r.listing()
		equal(t, "the leaders", l.Leaders, map[string][]hubapi.Player{hubapi.Xiangqi: {bob, ann}, hubapi.Tetris: {}})
		equal(t, "live", l.Live, []hubapi.Room{})
		equal(t, "the older finished games", l.Finished[1:], []hubapi.Finished{stored.Describe()})
		equal(t, "an unscored game is rated", l.Finished[0].Rated, false)
		equal(t, "Bob's ratings", r.yours("bob").Ratings,
			map[string]hubapi.Player{hubapi.Xiangqi: bob, hubapi.Tetris: {ID: "bob", Name: bob.Name}})

		check(t, r.Ban(t.Context(), "bob", "cheated"))
		equal(t, "the leaders after a ban", r.listing().Leaders[hubapi.Xiangqi], []hubapi.Player{ann})
	})
}

func TestAPrivateGameIsUnratedAndItsPlayersOwn(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		id := r.open(roomFor("ann")).ID
		equal(t, "challenges", r.listing().Challenges, []hubapi.Room{})
		_, err := r.Sit(t.Context(), id, applicant("bob"))
		check(t, err)
		log := r.take(id, "a")
		check(t, log.Commit(ending(1, 1, 2)))
		check(t, log.Commit(game.Change{Phase: game.Playing}))

		l := r.listing()
		equal(t, "what is public", len(l.Live)+len(l.Finished), 0)
		for player, want := range map[string]int{"ann": 1, "bob": 1, "cat": 0} {
			_, err := r.SignIn(t.Context(), Arrival{Device: player, Name: player})
			check(t, err)
			y := r.yours(player)
			equal(t, player+"'s rooms, games and rating",
				[3]int{len(y.Rooms), len(y.Finished), y.Ratings[hubapi.Xiangqi].Rating}, [3]int{want, want, 0})
		}
		game, err := r.Game(t.Context(), GameID(id, 1))
		check(t, err)
		equal(t, "public", game.Public, false)
	})
}

func TestGamesThatEndTogetherAllCount(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		const rooms, each = 4, 10
		hubs := []rig{r, r.another()}
		players := []string{"ann", "bob"}
		var logs [rooms]*RoomLog
		for i := range logs {
			_, logs[i] = hubs[i%2].rated(players[i%2], players[1-i%2])
		}
		check(t, errors.Join(together(rooms, func(i int) (err error) {
			for number := 1; number <= each && err == nil; number++ {
				err = logs[i].Commit(ending(number, 1, 1))
			}
			return err
		})...))
		settled := hubapi.Player{ID: "ann", Name: "Name of ann", Rating: 1500, Games: rooms * each}
		equal(t, "Ann", r.yours("ann").Ratings[hubapi.Xiangqi], settled)
		equal(t, "games listed", len(r.listing().Finished), maxGamesListed)

		_, lucky := r.rated("cat", "dan")
		check(t, lucky.Commit(ending(1, 1, 2)))
		equal(t, "who is third, behind the settled ratings", r.listing().Leaders[hubapi.Xiangqi][2].ID, "cat")

		r.exec(`UPDATE ratings SET played = played - $1`, (3 * 365 * 24 * time.Hour).Milliseconds())
		settled.Provisional = true
		equal(t, "Ann, years later", r.yours("ann").Ratings[hubapi.Xiangqi], settled)
	})
}

func TestEightPlayersAreSeatedRankedAndRated(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		ranks := []int{8, 1, 2, 3, 4, 4, 6, 7}
		var paired Room
		for seat := range ranks {
			asked := roomFor(fmt.Sprint("player", seat))
			asked.Capacity = len(ranks)
			for range 2 {
				var err error
				asked.Opener.Claim = "a program"
				paired, err = r.Pair(t.Context(), "eight", asked)
				check(t, err)
				equal(t, "the seat", paired.SeatOf(asked.Opener), seating.Seat(seat))
			}
			equal(t, "full", paired.Full(), seat == len(ranks)-1)
		}
		end := ending(1, ranks...)
		end.Result.Wins = []int{0, 3, 2, 1, 0, 0, 0, 0}
		check(t, r.take(paired.ID, "a").Commit(end))

		finished, err := r.Game(t.Context(), GameID(paired.ID, 1))
		check(t, err)
		equal(t, "the ranks", finished.Ranking[:], ranks)
		equal(t, "the wins", finished.Wins, end.Result.Wins)
		for i, a := range finished.Players {
			for j, b := range finished.Players {
				equal(t, a.ID+" against "+b.ID, cmp.Compare(a.Rating, b.Rating), cmp.Compare(ranks[j], ranks[i]))
			}
		}
	})
}
