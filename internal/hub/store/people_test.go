package store

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"

	"github.com/duel/duel/internal/hub/game"
	"github.com/duel/duel/internal/net/hubapi"
)

func (r rig) signIn(a Arrival) Player {
	r.t.Helper()
	player, err := r.SignIn(r.t.Context(), a)
	check(r.t, err)
	return player
}

func (r rig) playerAt(device string) Player {
	r.t.Helper()
	player, err := r.PlayerAt(r.t.Context(), device)
	check(r.t, err)
	return player
}

func (r rig) refusesSignIn(a Arrival, want error) {
	r.t.Helper()
	_, err := r.SignIn(r.t.Context(), a)
	wantError(r.t, err, want)
}

func TestPeople(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		for name, test := range map[string]func(*testing.T, rig){
			"names": testNames, "devices": testDevices, "blocks": testBlocks, "lists": testLists,
		} {
			t.Run(name, func(t *testing.T) { test(t, rig{r.Store, t, r.database}) })
		}
	})
}

func testNames(t *testing.T, r rig) {
	const crowd = 12
	for _, err := range together(crowd, func(i int) error {
		_, err := r.SignIn(t.Context(), Arrival{Device: fmt.Sprint("root", i), Name: "root", Program: true})
		return err
	}) {
		check(t, err)
	}
	equal(t, "the next", r.signIn(Arrival{Device: "last", Name: "R00T", Program: true}).Name, "R00T 13")
	r.refusesSignIn(Arrival{Device: "page", Name: "r\u043e\u043et"}, hubapi.ErrNameTaken)

	r.signIn(Arrival{Device: "page", Name: "mei"})
	equal(t, "one's own in another case", r.signIn(Arrival{Device: "page", Name: "Mei"}).Name, "Mei")
	wantError(t, r.Rename(t.Context(), "page", "Root", true), hubapi.ErrNameTaken)
	check(t, r.Rename(t.Context(), "page", "Lin", true))
	r.refusesSignIn(Arrival{Device: "page", Name: "Mei"}, hubapi.ErrNameFixed)
	equal(t, "a name that was freed", r.signIn(Arrival{Device: "last", Name: "Mei", Program: true}).Name, "Mei")
	check(t, r.Rename(t.Context(), "last", "Lan", false))
	equal(t, "after the same request", r.signIn(Arrival{Device: "last", Name: "Mei", Program: true}).Name, "Lan")
	equal(t, "after a new one", r.signIn(Arrival{Device: "last", Name: "Hoa", Program: true}).Name, "Hoa")
}

func testDevices(t *testing.T, r rig) {
	ctx := t.Context()
	r.signIn(Arrival{Device: "phone", Name: "Quang"})
	r.signIn(Arrival{Device: "key", Name: "user", Program: true})
	code, err := r.NewDeviceCode(ctx, "phone", false)
	check(t, err)
	equal(t, "the key's player", r.signIn(Arrival{Device: "key", Name: "user", Program: true, Code: code}).ID, "phone")
	equal(t, "its name later", r.signIn(Arrival{Device: "key", Name: "user", Program: true}).Name, "Quang")
	r.signIn(Arrival{Device: "another", Name: "user"}) // The player whom the key has left had done nothing.
	r.refusesSignIn(Arrival{Device: "late", Code: code}, hubapi.ErrUnknownCode)

	code, err = r.NewDeviceCode(ctx, "phone", false)
	check(t, err)
	r.exec(`UPDATE tickets SET expires = {now} - 1`)
	r.refusesSignIn(Arrival{Device: "late", Code: code}, hubapi.ErrUnknownCode)

	stolen, err := r.NewDeviceCode(ctx, "phone", true)
	check(t, err)
	code, err = r.Recover(ctx, "phone")
	check(t, err)
	r.refusesSignIn(Arrival{Device: "finder", Code: stolen}, hubapi.ErrUnknownCode)
	equal(t, "the lost phone's player", r.playerAt("phone"), Player{})
	if again := r.signIn(Arrival{Device: "phone", Name: "Quang", Program: true}); again.ID == "phone" {
		t.Error("a device that was signed out has its player back")
	}
	equal(t, "the new phone's player", r.signIn(Arrival{Device: "new", Code: code}).ID, "phone")
}

func testBlocks(t *testing.T, r rig) {
	ctx := t.Context()
	ask := func(player string) Room {
		r.signIn(Arrival{Device: player, Name: player})
		room, err := r.Pair(ctx, "3+2", roomFor(player))
		check(t, err)
		return room
	}
	first := ask("ann")
	r.signIn(Arrival{Device: "bully", Name: "bully"})
	check(t, r.Mute(ctx, "ann", "bully", hubapi.Mute{Blocked: true}))
	r.exec(`UPDATE rooms SET expected = {now} + 60000`)
	second := ask("bully")
	missed, err := r.HasOlderSeeker(ctx, second.ID)
	check(t, err)
	if second.ID == first.ID || missed {
		t.Errorf("the two are paired, or told to try again: %v", missed)
	}
	equal(t, "a third's room", ask("cat").ID, first.ID)
	if ask("ann").ID == second.ID {
		t.Error("the two are paired the other way round")
	}

	room := r.open(roomFor("bully"))
	_, err = r.Sit(ctx, room.ID, applicant("ann"))
	wantError(t, err, hubapi.ErrBlocked)
	check(t, r.Mute(ctx, "ann", "bully", hubapi.Mute{Muted: true}))
	_, err = r.Sit(ctx, room.ID, applicant("ann"))
	check(t, err)
}

func TestNothingIsKeptOfAForgottenPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, r rig) {
		ctx := t.Context()
		r.signIn(Arrival{Device: "ann", Name: "Ann"})
		for _, other := range []string{"leaves", "stays"} {
			r.signIn(Arrival{Device: other, Name: other})
			check(t, r.Mute(ctx, "ann", other, hubapi.Mute{Muted: true}))
			check(t, r.StartSolo(ctx, other, [][]byte{[]byte("start")}))
			r.exec(`INSERT INTO results VALUES ($1, 'task', 'solved', 'solved', 1, 0)`, other)
		}
		check(t, r.SignOut(ctx, "leaves"))
		for _, kept := range []string{"other FROM mutes", "player FROM solo_entries", "player FROM results"} {
			players, err := list(r.reader(), column[string], "SELECT "+kept)
			check(t, err)
			equal(t, kept, players, []string{"stays"})
		}
	})
}

func testLists(t *testing.T, r rig) {
	ctx := t.Context()
	_, log := r.rated("Đức_1", "Đức%2")
	live, err := r.Live(ctx, Search{Text: "duc_"})
	check(t, err)
	equal(t, "the live rooms", len(live.Items), 1)
	for number := 1; number <= pageSize+1; number++ {
		check(t, log.Commit(ending(number, 1, 1+number%2)))
	}
	private := r.open(roomFor("Đức_1"))
	_, err = r.Sit(ctx, private.ID, applicant("friend"))
	check(t, err)
	log = r.take(private.ID, "a")
	check(t, log.Commit(game.Change{Phase: game.Playing}))
	boards, err := r.RoomsInUse(ctx, Search{Text: "DUC_"})
	check(t, err)
	equal(t, "the operator's boards", len(boards.Items), 1)
	check(t, log.Commit(ending(1, 2, 1)))

	for viewer, want := range map[string]int{"": 1, "Đức%2": 1, "Đức_1": 2} {
		first, err := r.Games(ctx, viewer, "Đức_1", Search{})
		check(t, err)
		second, err := r.Games(ctx, viewer, "", Search{Text: "duc", Page: 1})
		check(t, err)
		equal(t, "the pages of "+viewer, []any{len(first.Items), first.More, len(second.Items), second.More},
			[]any{pageSize, true, want, false})
	}
	leaders, err := r.Leaders(ctx, hubapi.Xiangqi, Search{Text: "%"})
	check(t, err)
	if len(leaders.Items) != 1 || leaders.Items[0].Rank != 2 {
		t.Errorf("a search finds the leaders %+v", leaders)
	}
	found, err := r.Players(ctx, Search{Text: "c_"})
	check(t, err)
	here, err := r.RollOf(ctx, []string{"Đức_1", "nobody"}, Search{})
	check(t, err)
	all, err := r.Roll(ctx, false, Search{Text: "đức"})
	check(t, err)
	equal(t, "the players found", []int{len(found.Items), len(here.Items), len(all.Items)}, []int{1, 1, 2})

	profile, err := r.Profile(ctx, "Đức_1", hubapi.Xiangqi)
	check(t, err)
	record := profile.Records[hubapi.Xiangqi]
	equal(t, "the record", []int{record.Wins, record.Draws, record.Losses, len(record.History)}, []int{11, 10, 0, 21})
	equal(t, "the end of the graph", record.History[20].Rating, record.Rating)
}

func TestTheFirstVersionsNamesakesKeepTheirGames(t *testing.T) {
	for kind, driver := range map[string]string{"sqlite": "sqlite", "postgres": "pgx"} {
		t.Run(kind, func(t *testing.T) {
			database := restore(t, "testdata/version-1", kind)
			old, err := sql.Open(driver, database)
			check(t, err)
			// Ann and 小波 have played each other, and Ivy has only been seen later.
			ids := map[string]string{}
			namesakes := map[string]string{"Ann": "Mei", "小波": "Ｍｅｉ", "Ivy": "М\u0435\u0456", "Gus": "mei 2"}
			for name, now := range namesakes {
				var id string
				check(t, old.QueryRowContext(t.Context(), `UPDATE players SET name = $2 WHERE name = $1 RETURNING id`,
					name, now).Scan(&id))
				ids[name] = id
			}
			_, err = old.ExecContext(t.Context(), `UPDATE players SET seen = 1 WHERE id = $1`, ids["小波"])
			check(t, err)
			check(t, old.Close())

			r := openRig(t, database)
			unique := map[string]string{"Ann": "Mei", "小波": "Ｍｅｉ 3", "Ivy": "М\u0435\u0456 4", "Gus": "mei 2"}
			for name, want := range unique {
				player := r.playerAt(ids[name])
				equal(t, name, []string{player.ID, player.Name}, []string{ids[name], want})
			}
			for _, id := range []string{ids["Ann"], ids["小波"]} {
				games := r.yours(id).Finished
				if len(games) != 1 || !slices.Contains([]string{games[0].Host.Name, games[0].Guest.Name}, "Ｍｅｉ 3") {
					t.Errorf("the games are %+v", games)
				}
				profile, err := r.Profile(t.Context(), id, hubapi.Xiangqi)
				check(t, err)
				record := profile.Records[hubapi.Xiangqi]
				if len(record.History) != 1 || record.History[0].Rating != record.Rating {
					t.Errorf("the record is %+v", record)
				}
			}
			found, err := r.FindPlayers(t.Context(), "Mei 4")
			if err != nil || len(found) != 1 || found[0].ID != ids["Ivy"] {
				t.Errorf("the name as it looks finds %+v: %v", found, err)
			}
			back := r.signIn(Arrival{Device: ids["小波"], Name: "Ｍｅｉ", Program: true})
			equal(t, "the namesake's program", back.Name, "Ｍｅｉ 3")
		})
	}
}
