package store

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/duel/duel/internal/hub/game"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit/postgres"
)

func TestMain(m *testing.M) {
	postgres.VerifyTestMain(m)
}

// databases make an empty one of each kind.
var databases = map[string]func(testing.TB) string{
	"sqlite":   newSQLitePath,
	"postgres": func(t testing.TB) string { return postgres.Shared(t).Database(t) },
}

// newSQLitePath has the signs that an address must escape.
func newSQLitePath(t testing.TB) string {
	name := "hub #1?.db"
	if runtime.GOOS == "windows" { // No name has a question mark there.
		name = "hub #1.db"
	}
	return filepath.Join(t.TempDir(), "new folder", name)
}

// rig is a store under test. Its helpers fail the test on an error.
type rig struct {
	*Store
	t        testing.TB
	database string
}

func pooled(t testing.TB) string { return postgres.Pooled(t, databases["postgres"](t)) }

// onBoth runs a test on both databases. The run on PostgreSQL is repeated behind a transaction pooler.
func onBoth(t *testing.T, test func(*testing.T, rig)) {
	for kind, empty := range databases {
		t.Run(kind, func(t *testing.T) { test(t, openRig(t, empty(t))) })
	}
	t.Run("pgbouncer", func(t *testing.T) { test(t, openRig(t, pooled(t))) })
}

func openRig(t testing.TB, database string) rig {
	t.Helper()
	s, err := Open(t.Context(), database)
	check(t, err)
	t.Cleanup(func() { s.Close() })
	return rig{s, t, database}
}

// another opens the same database as a second hub would.
func (r rig) another() rig { return openRig(r.t, r.database) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// together runs n calls at once.
func together(n int, call func(i int) error) []error {
	errs := make([]error, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { errs[i] = call(i) })
	}
	all.Wait()
	return errs
}

func applicant(id string) Applicant { return Applicant{ID: id, Name: "Name of " + id} }

func roomFor(opener string) NewRoom {
	return NewRoom{
		Game:     hubapi.Xiangqi,
		Terms:    []byte(`{"time":"10+5"}`),
		Capacity: 2,
		Opener:   applicant(opener),
		Address:  "192.0.2.1",
	}
}

func (r rig) open(asked NewRoom) Room {
	r.t.Helper()
	opened, err := r.OpenRoom(r.t.Context(), asked)
	check(r.t, err)
	return opened
}

func (r rig) pair(player string) Room {
	r.t.Helper()
	_, err := r.SignIn(r.t.Context(), Arrival{Device: player, Name: applicant(player).Name})
	check(r.t, err)
	paired, err := r.Pair(r.t.Context(), "10+5", roomFor(player))
	check(r.t, err)
	return paired
}

// seek has a player wait to be paired, connected to the hub "a".
func (r rig) seek(player string) (Room, *RoomLog) {
	r.t.Helper()
	r.renew("a", time.Hour)
	waiting := r.pair(player)
	log := r.take(waiting.ID, "a")
	check(r.t, log.SetPresent(true))
	return waiting, log
}

// rated is a paired room in play.
func (r rig) rated(first, second string) (Room, *RoomLog) {
	r.t.Helper()
	_, log := r.seek(first)
	paired := r.pair(second)
	check(r.t, log.Commit(game.Change{Phase: game.Playing}))
	return paired, log
}

func (r rig) take(id, hub string) *RoomLog {
	r.t.Helper()
	taken, err := r.Take(r.t.Context(), id, hub)
	check(r.t, err)
	if taken.Log == nil {
		r.t.Fatalf("the room belongs to %v", taken.Owner)
	}
	return taken.Log
}

func (r rig) renew(hub string, term time.Duration) {
	r.t.Helper()
	check(r.t, r.Renew(r.t.Context(), Lease{Hub: hub, Address: hub + ".example:10100"}, term))
}

func (r rig) log(id string) []string {
	r.t.Helper()
	entries, err := r.Entries(r.t.Context(), id)
	check(r.t, err)
	return texts(entries)
}

func texts(entries [][]byte) (all []string) {
	for _, entry := range entries {
		all = append(all, string(entry))
	}
	return all
}

func (r rig) listing() hubapi.Listing {
	r.t.Helper()
	l, err := r.Listing(r.t.Context(), hubapi.Xiangqi, hubapi.Tetris)
	check(r.t, err)
	return l
}

func (r rig) yours(id string) *hubapi.Yours {
	r.t.Helper()
	y, err := r.Yours(r.t.Context(), id, hubapi.Xiangqi, hubapi.Tetris)
	check(r.t, err)
	return y
}

// reader queries the tables directly.
func (r rig) reader() session { return r.backend.reader(r.t.Context()) }

// exec changes the tables directly, mostly to let time pass.
func (r rig) exec(statement string, args ...any) {
	r.t.Helper()
	check(r.t, r.write(r.t.Context(), func(q session) error { return q.exec(statement, args...) }))
}

func ids(rooms []hubapi.Room) (all []string) {
	for _, r := range rooms {
		all = append(all, r.ID)
	}
	return all
}

func entry(text string) game.Change { return game.Change{Entry: []byte(text)} }

func ending(number int, ranks ...int) game.Change {
	result := &game.Result{Number: number, Reason: "resigned", Record: []byte("record\x00\xff")}
	copy(result.Ranking[:], ranks)
	return game.Change{Entry: []byte("end"), Phase: game.Over, Result: result}
}

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error {
	_, err := read(ctx, s, func(q session) (int, error) {
		return column[int](q.row(`SELECT count(*) FROM secrets`))
	})
	return err
}
