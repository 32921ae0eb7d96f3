// Package tournament_test runs whole tournaments, with the real hub and real players.
package tournament_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/postgres"
	"github.com/duel/duel/xiangqi/record"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(4)
	postgres.VerifyTestMain(m)
}

// event is a tournament, and the hub that it is on.
type event struct {
	t                    *testing.T
	hub                  *testkit.Hub
	database, game, code string
}

func create(t *testing.T, database, game string, flags ...string) *event {
	t.Helper()
	if database == "" {
		database = filepath.Join(t.TempDir(), "hub.db")
	}
	e := &event{t: t, hub: testkit.StartHub(t, "--database", database), database: database, game: game}
	e.code = string(e.operate(append([]string{"create", "春季 cup", "--game", game}, flags...)...).Code)
	return e
}

// run runs one of the operator's commands for tournaments.
func (e *event) run(wantStatus int, args ...string) *testkit.Process {
	e.t.Helper()
	args = append([]string{"tournament", "--database", e.database}, args...)
	return testkit.Operate(e.t, e.hub.Home, wantStatus, args...)
}

func (e *event) operate(args ...string) (shown hubapi.Tournament) {
	e.t.Helper()
	if err := json.Unmarshal([]byte(e.run(0, args...).Stdout()), &shown); err != nil {
		e.t.Fatal(err)
	}
	return shown
}

func (e *event) enterFrom(home, name string) *testkit.Process {
	e.t.Helper()
	args := []string{e.game, "join", "--hub", e.hub.URL, "--tournament", e.code, "--name", name, "--ui", "json"}
	player := testkit.StartCommand(e.t, testkit.Command(e.t, home, args...))
	player.Want("entered", "name", "春季 cup")
	return player
}

// players are by name. Of any two, the one whose name sorts first wins.
type players map[string]*testkit.Process

func (e *event) enter(names ...string) players {
	e.t.Helper()
	entered := players{}
	for _, name := range names {
		entered[name] = e.enterFrom(e.t.TempDir(), name)
	}
	return entered
}

// pending waits for a round to begin, and lists its games that are to be played.
func (e *event) pending(round int) (games []hubapi.Pairing) {
	e.t.Helper()
	var shown hubapi.Tournament
	begun := testkit.Eventually(func() bool {
		shown = e.operate("show", e.code)
		return shown.Round >= round
	})
	if !begun {
		e.t.Fatalf("round %d did not begin: %+v", round, shown)
	}
	for _, game := range shown.Games {
		if game.Round == round && game.Result == hubapi.NoResult {
			games = append(games, game)
		}
	}
	return games
}

func (e *event) begin(all players, game hubapi.Pairing) {
	e.t.Helper()
	for _, name := range []string{game.Red, game.Black} {
		all[name].Want("pairing", "round", float64(game.Round))
		start := all[name].Expect("start")
		if e.game == "xiangqi" && (start.Text("side") == "red") != (name == game.Red) {
			e.t.Errorf("%s starts %+v as %v", name, game, start)
		}
	}
}

func (e *event) decide(all players, game hubapi.Pairing) {
	e.t.Helper()
	loser := all[max(game.Red, game.Black)]
	if e.game == "xiangqi" {
		loser.Send("resign")
	} else {
		loser.Send(strings.Fields(strings.Repeat("drop ", 30))...)
	}
	all[game.Red].Expect("end")
	all[game.Black].Expect("end")
}

func (e *event) playRound(all players, round int) {
	e.t.Helper()
	games := e.pending(round)
	for _, game := range games {
		e.begin(all, game)
	}
	for _, game := range games {
		e.decide(all, game)
	}
}

func (e *event) wantStandings(all players, want string) {
	e.t.Helper()
	for _, player := range all {
		player.Expect("standings")
		player.WantExit(0)
	}
	shown := e.operate("show", e.code)
	var got []string
	for _, standing := range shown.Standings {
		got = append(got, fmt.Sprint(standing.Name, " ", standing.Points))
	}
	if shown.State != hubapi.TournamentFinished || strings.Join(got, ", ") != want {
		e.t.Errorf("it is %s with %q, want %s", shown.State, got, want)
	}
}

func TestARoundRobinRunsByItselfThroughAKilledHubAndExports(t *testing.T) {
	t.Parallel()
	for kind, database := range map[string]func(*testing.T) string{
		"SQLite":     func(*testing.T) string { return "" },
		"PostgreSQL": func(t *testing.T) string { return postgres.Shared(t).Database(t) },
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			e := create(t, database(t), "xiangqi", "--system", "round-robin", "--time", "5+3")
			all := e.enter("=1+1", "Ann", "小梅")
			e.operate("start", e.code)
			e.playRound(all, 1)

			game := e.pending(2)[0]
			e.begin(all, game)
			all[game.Red].Send("h2e2")
			all[game.Black].Expect("move")
			e.hub = e.hub.Restart(t)
			all[game.Black].Send("h9g7")
			all[game.Red].Want("move", "move", "h2e2")
			all[game.Red].Want("move", "move", "h9g7")
			e.decide(all, game)

			e.playRound(all, 3)
			e.wantStandings(all, "=1+1 6, Ann 4, 小梅 2")
			e.wantExports()
		})
	}
}

func (e *event) wantExports() {
	rows, err := csv.NewReader(strings.NewReader(e.run(0, "show", e.code, "--to", "csv").Stdout())).ReadAll()
	if err != nil || len(rows) != 4 || rows[1][1] != "'=1+1" || rows[3][1] != "小梅" {
		e.t.Errorf("the CSV is %q: %v", rows, err)
	}
	e.operate("result", e.code, "2", "1", "draw")
	var got []string
	pgn := e.run(0, "show", e.code, "--to", "pgn").Stdout()
	for game, err := range record.NewReader("", strings.NewReader(pgn)).All() {
		if err != nil {
			e.t.Fatal(err)
		}
		drawn := game.Result() == "1/2-1/2"
		title := game.Tags.Get("Event") + " " + game.Tags.Get("Round")
		got = append(got, fmt.Sprintf("%s %d %t", title, len(game.Moves()), drawn))
	}
	if want := "春季 cup 1.1 0 false|春季 cup 2.1 2 true|春季 cup 3.1 0 false"; strings.Join(got, "|") != want {
		e.t.Errorf("the PGN has %q", got)
	}
}

func TestAManualSwissTakesLatecomersWithdrawalsAndCorrections(t *testing.T) {
	t.Parallel()
	e := create(t, "", "xiangqi", "--system", "swiss", "--rounds", "2", "--manual")
	all := e.enter("Ann", "Bo", "Cat", "Dan")
	e.operate("start", e.code)
	e.run(1, "start", e.code).AwaitStderr("still has games")
	games := e.pending(1) // Ann and Cat, Dan and Bo.
	e.begin(all, games[0])
	all["Ann"].Send("abort")
	all["Ann"].Expect("refused")
	e.decide(all, games[0])
	maps.Copy(all, e.enter("Eve"))

	e.begin(all, games[1])
	e.operate("result", e.code, "1", "2", "1-0")
	all["Dan"].Want("result", "points", 2.0)
	all["Bo"].Want("result", "points", 0.0)
	all["Bo"].Send("quit")
	all["Bo"].WantExit(0, "withdrawn")
	delete(all, "Bo")
	if shown := e.operate("show", e.code); shown.Round != 1 {
		t.Errorf("round %d began by itself", shown.Round)
	}

	e.operate("start", e.code)
	e.playRound(all, 2)
	e.wantStandings(all, "Ann 4, Cat 2, Dan 2, Bo 0, Eve 0")
	late := testkit.Start(t, "xiangqi", "join", "--hub", e.hub.URL, "--tournament", e.code, "--ui", "json")
	late.WantExit(1, "tournament is over")
}

func TestABannedPlayerIsNotPaired(t *testing.T) {
	t.Parallel()
	e := create(t, "", "xiangqi", "--rounds", "1")
	all := e.enter("Ann", "Bo", "Mallory")
	testkit.Operate(t, e.hub.Home, 0, "ban", "Mallory", "--database", e.database)
	all["Mallory"].WantExit(1, "banned")
	delete(all, "Mallory")
	e.operate("start", e.code)
	e.playRound(all, 1)
	e.wantStandings(all, "Ann 2, Bo 0")
}

func TestTheLinkEntersFromATerminalToo(t *testing.T) {
	t.Parallel()
	e := create(t, "", "tetris", "--system", "knockout")
	link := e.hub.URL + "/tournament#" + e.code
	all := players{
		"Ann": testkit.Start(t, "join", link, "--name", "Ann", "--ui", "json"),
		"Bo":  testkit.Start(t, "tetris", "join", link, "--name", "Bo", "--ui", "json"),
	}
	for _, player := range all {
		player.Want("entered", "url", link)
	}
	e.operate("start", e.code)
	e.playRound(all, 1)
	e.wantStandings(all, "Ann 2, Bo 0")
}

func TestQuitLeavesAGameThatHasOutlivedALongOutage(t *testing.T) {
	if testing.Short() {
		t.Skip("the outage has to outlast a request's retries")
	}
	t.Parallel()
	e := create(t, "", "xiangqi", "--rounds", "1")
	all := e.enter("Ann", "Bo")
	e.operate("start", e.code)
	e.begin(all, e.pending(1)[0])
	e.hub.Kill()
	all["Ann"].Want("link", "state", "lost")
	time.Sleep(13 * time.Second)
	e.hub = e.hub.Restart(t)
	all["Ann"].Want("link", "state", "restored")
	time.Sleep(3 * time.Second) // Nothing shows when the program has next asked for the tournament.
	all["Ann"].Send("quit")
	all["Ann"].WantExit(0, "withdrawn")
}

func TestANoShowForfeitsButAnEmptyRoomWaits(t *testing.T) {
	t.Parallel()
	e := create(t, "", "xiangqi", "--rounds", "1", "--wait", "2s")
	home := t.TempDir()
	e.enterFrom(home, "Ann").Kill()
	e.enter("Bo")["Bo"].Kill()
	e.operate("start", e.code)
	e.hub.AwaitStderr("nobody has come")

	ann := e.enterFrom(home, "Ann")
	ann.Want("result", "forfeit", true, "points", 2.0)
	e.wantStandings(players{"Ann": ann}, "Ann 2, Bo 0")
}

func TestAKnockoutPlaysAgainAMatchThatTheHubsDeathBrokeOff(t *testing.T) {
	t.Parallel()
	e := create(t, "", "tetris", "--system", "knockout")
	all := e.enter("Ann", "Bo", "Cat")
	e.operate("start", e.code)
	e.begin(all, e.pending(1)[0])
	e.hub = e.hub.Restart(t)
	all["Bo"].Want("end", "reason", "interrupted")
	all["Cat"].Want("end", "reason", "interrupted")
	e.playRound(all, 1)
	e.playRound(all, 2)
	e.wantStandings(all, "Ann 4, Bo 2, Cat 0")
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	e := create(t, "", "tetris", "--system", "round-robin")
	for cause, args := range map[string][]string{
		"not a system":  {"create", "Cup", "--system", "arena"},
		"needs a clock": {"create", "Cup", "--time", "none"},
		"only a Swiss":  {"create", "Cup", "--system", "round-robin", "--rounds", "3"},
		"needs a name":  {"create", " "},
		"not a result":  {"result", e.code, "1", "1", "2-0"},
	} {
		e.run(2, args...).AwaitStderr(cause)
	}
	e.run(1, "show", "HUB-AAA-AAA-AAA").AwaitStderr("no tournament has that code")
	join := []string{"join", "--hub", e.hub.URL, "--ui", "json", "--tournament"}
	testkit.Start(t, append(append([]string{"xiangqi"}, join...), e.code)...).WantExit(1, "duel tetris")
	testkit.Start(t, append(append([]string{"tetris"}, join...), "NO-SUCH-CODE")...).WantExit(1, "no tournament")

	for _, route := range []string{"", e.code + "/start", e.code + "/finish", e.code + "/result", e.code + "/remove"} {
		answer, err := http.Post(e.hub.URL+"/api/tournaments/"+route, "application/json", strings.NewReader("{}"))
		if err != nil {
			t.Fatal(err)
		}
		answer.Body.Close()
		if answer.StatusCode != http.StatusForbidden {
			t.Errorf("someone who is not the operator gets %s for %q", answer.Status, route)
		}
	}

	ann := e.enter("Ann")["Ann"]
	e.run(1, "start", e.code).AwaitStderr("two players")
	ann.Signal(os.Interrupt)
	ann.Wait()
	if shown := e.operate("show", strings.ToLower(e.code)); shown.Players != 0 {
		t.Errorf("someone who has left is still entered: %+v", shown.Standings)
	}
}
