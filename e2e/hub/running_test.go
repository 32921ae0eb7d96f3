package hub

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/qr"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/postgres"
)

func TestAHubStartsWithNothingSetUp(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	if hub.URL != "http://"+hub.Addr || strings.HasSuffix(hub.Addr, ":0") {
		t.Errorf("it listens on %s, at %s", hub.Addr, hub.URL)
	}
	hub.AwaitStderr(`"msg":"listening"`)
	testkit.WantText(t, hub.Stderr(), qr.Rows(hub.URL)...)
	testkit.WantText(t, hub.Stderr(), "duel lobby --hub "+hub.URL, filepath.Join(hub.Home, "hub.db"))

	visitor := newCaller(t, hub.URL)
	for _, route := range []string{"", "healthz", "readyz", "metrics"} {
		visitor.get(route).wantStatus(t, http.StatusOK)
	}
	visitor.get("debug/pprof/").wantStatus(t, http.StatusNotFound)

	second := testkit.Operate(t, hub.Home, 1, "--listen", "127.0.0.1:0")
	testkit.WantText(t, second.Stderr(), "another hub is running on "+filepath.Join(hub.Home, "hub.db"))
	testkit.WantText(t, testkit.Operate(t, t.TempDir(), 1, "--listen", hub.Addr).Stderr(), hub.Addr)

	meet(newPlayer(t, hub.URL, "Ann"), newPlayer(t, hub.URL, "Bo")).finish()
	games := metric(t, hub, `games_total{game="xiangqi"}`)
	sockets := metric(t, hub, `sockets{kind="program"}`)
	if games != 1 || sockets != 2 {
		t.Errorf("the metrics count %d games and %d sockets", games, sockets)
	}
}

func TestWrongUsageGetsOneSentence(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	for _, c := range []struct {
		status     int
		args, want string
	}{
		{2, "--tls-cert cert.pem", "give both"},
		{2, "--url ftp://example.org", `--url: "ftp://example.org" is not a hub's address`},
		{2, "--peer-addr 10.0.0.5:port", "--peer-addr: "},
		{2, "--database host=db", "postgres://"},
		{1, "--database postgres://ann:hunter2@127.0.0.1:1/duel",
			"cannot open the database duel at 127.0.0.1:1: connect"},
		{2, "--trust-proxy everyone", "10.0.0.0/8"},
		{2, "--advertise 0.0.0.0", "nobody can reach"},
		{2, "--max-rooms -1", "--max-rooms cannot be -1"},
		{2, "--idle 0s", "30m"},
		{2, "--log-level loud", "debug, info"},
		{2, "--database mysql://ann:hunter2@db/duel", "postgres://"},
		{2, "--listen 127.0.0.1:port", "127.0.0.1:port"},
		{1, "--tls-cert cert.pem --tls-key key.pem", "check --tls-cert"},
		{1, "--database " + home, "is a folder, and a database is a file: check --database"},
	} {
		args := strings.Fields("--listen 127.0.0.1:0 " + c.args)
		complaint := testkit.Operate(t, home, c.status, args...).Stderr()
		if !strings.Contains(complaint, c.want) || strings.Count(complaint, "\n") != 1 ||
			strings.Contains(complaint, "hunter2") {
			t.Errorf("%s: %s", c.args, complaint)
		}
	}
	byVariable := testkit.HubCommand(t, home, "--listen", "127.0.0.1:0")
	byVariable.Env = append(byVariable.Env, "DUEL_HUB_DATABASE="+home)
	testkit.StartCommand(t, byVariable).WantExit(1, "check DUEL_HUB_DATABASE")
	testkit.WantText(t, testkit.Operate(t, home, 1, "players").Stderr(), "there is no hub's database")
	if _, err := os.Stat(filepath.Join(home, "hub.db")); err == nil {
		t.Error("a command that failed left a database")
	}
	testkit.WantText(t, testkit.Operate(t, home, 0, "version").Stdout(), "duel-hub ", "hub protocol: 2")
}

func TestGamesOutlastAShutdownAndACrash(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signal to send")
	}
	hub := testkit.StartHub(t)
	g := meet(newPlayer(t, hub.URL, "Ann"), newPlayer(t, hub.URL, "Bo"))
	g.play(0, "h2e2", "h9g7")
	hub.Signal(syscall.SIGTERM)
	if hub.Wait() != 0 || strings.Count(hub.Stdout(), "\n") != 1 {
		t.Fatalf("the shutdown was not in good order:\n%s%s", hub.Stdout(), hub.Stderr())
	}
	hub = hub.Restart(t)
	g.play(2, "h0g2", "i9h9")
	hub.Restart(t)
	g.play(4, "i0h0")
	if moves := g[0].moves(); !slices.Equal(moves, []string{"h2e2", "h9g7", "h0g2", "i9h9", "i0h0"}) {
		t.Errorf("the game is %v", moves)
	}
}

func TestTheLogIsJSONAndHasNoSecrets(t *testing.T) {
	t.Parallel()
	database := postgres.Shared(t).Database(t)
	_, password, _ := strings.Cut(strings.TrimPrefix(database[:strings.LastIndex(database, "@")], "postgres://"), ":")
	if password == "" {
		t.Fatalf("%s has no password to keep", database)
	}
	command := testkit.HubCommand(t, t.TempDir(), "--listen", "127.0.0.1:0", "--log-level", "debug", "--no-banner")
	command.Env = append(command.Env, "DUEL_HUB_DATABASE="+database)
	hub := testkit.StartCommand(t, command)
	url := hub.Expect("listening").Text("url")

	ann := newPlayer(t, url, "Ann")
	bo := newPlayer(t, url, "Bo\n{\"level\":\"FAKE\"}")
	stranger := newCaller(t, url)
	g := meet(ann, bo)
	host, chosen := g[0].entry, hostIsRed
	chosen.Code = "open-sesame"
	ann.open(chosen)
	bo.isRefused(hubapi.Enter{Code: "open-sesamo"}, hubapi.ErrWrongCode)
	bo.isRefused(hubapi.Enter{Code: host.WatchCode}, hubapi.ErrWatchCode)
	stranger.upgrade("elsewhere", hubapi.RouteLink, host.Pass).wantRefusal(t, hubapi.ErrSignIn)
	stranger.get(hubapi.RouteJoin + "?code=" + string(host.Code))
	signIn := signedFor(t, stranger, ann.key, "127.0.0.1")
	var session hubapi.Session
	stranger.post(hubapi.RouteSession, signIn).into(t, &session)
	stranger.with("Authorization", "Bearer "+session.Token).get(hubapi.RouteLobby).wantStatus(t, http.StatusOK)
	signedIn := stranger.post(hubapi.RouteSession, hubapi.SignIn{Name: "Cy"})
	cookie, _ := http.ParseSetCookie(signedIn.header.Get("Set-Cookie"))
	g.finish()
	hub.AwaitStderr("game finished")

	log := hub.Stderr()
	testkit.WantText(t, log, `"database":"PostgreSQL"`, `"name":"Ann"`, `"reason":"wrong-code"`, host.Room.ID)
	for line := range strings.Lines(log) {
		var entry struct{ Level, Msg string }
		if json.Unmarshal([]byte(line), &entry) != nil || entry.Msg == "" || entry.Level == "FAKE" {
			t.Errorf("this is no log entry: %s", line)
		}
	}
	// A failure to start may quote the command line.
	for _, wrong := range []string{database + "&sslmode=wrong", strings.Replace(database, password, password+"x", 1)} {
		log += testkit.Operate(t, t.TempDir(), 1, "--listen", "127.0.0.1:0", "--database", wrong).Stderr()
	}
	log += testkit.Operate(t, t.TempDir(), 2, "--listen", "127.0.0.1:0", database).Stderr()
	for _, secret := range []string{
		password, string(host.Code), host.Code.Canonical(), string(host.WatchCode), host.WatchCode.Canonical(), "sesam",
		host.Pass, g[1].entry.Pass, session.Token, signIn.Challenge, cookie.Value,
	} {
		if strings.Contains(strings.ToLower(log), strings.ToLower(secret)) {
			t.Errorf("%q is in the log:\n%s", secret, log)
		}
	}
}

func TestEachProgramLinksOnlyItsOwnParts(t *testing.T) {
	t.Parallel()
	hubs := []string{"duel/internal/hub", "jackc/pgx", "pressly/goose", "prometheus/client_golang"}
	players := []string{"duel/internal/app/cli", "duel/internal/term/tui", "gdamore/tcell"}
	for program, parts := range map[string]struct{ own, foreign []string }{
		"duel":     {players, hubs},
		"duel-hub": {hubs, players},
	} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./cmd/"+program)
		list.Dir = testkit.Root(t)
		packages, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		testkit.WantText(t, string(packages), parts.own...)
		for _, part := range parts.foreign {
			if strings.Contains(string(packages), part) {
				t.Errorf("%s links %s", program, part)
			}
		}
	}
}
