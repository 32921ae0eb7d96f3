package hub

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/postgres"
	"github.com/duel/duel/internal/testkit/term"
)

func TestMetricsStayPrivateBehindALocalProxy(t *testing.T) {
	t.Parallel()
	for flags, status := range map[string]int{
		"--trust-proxy 127.0.0.1":                                http.StatusForbidden,
		"--trust-proxy ::1":                                      http.StatusForbidden,
		"--trust-proxy 127.0.0.1 --metrics-from 127.0.0.0/8":     http.StatusForbidden,
		"--url https://hub.example.org":                          http.StatusForbidden,
		"--url https://hub.example.org --trust-proxy 10.0.0.2":   http.StatusOK,
		"--url https://hub.example.org --metrics-from 127.0.0.1": http.StatusOK,
	} {
		hub := testkit.StartHub(t, append(strings.Fields(flags), "--pprof", "--metrics-listen", "127.0.0.1:0")...)
		hub.AwaitStderr("serving metrics")
		own := regexp.MustCompile(`"serving metrics","addr":"(.*?)"`).FindStringSubmatch(hub.Stderr())[1]
		// A proxy that adds no header is like any other local caller.
		proxy := newCaller(t, "http://"+hub.Addr)
		monitor := newCaller(t, "http://"+own)
		for _, route := range []string{"metrics", "debug/pprof/"} {
			if got := proxy.get(route).status; got != status {
				t.Errorf("with %s, %s answers %d", flags, route, got)
			}
			proxy.with("X-Forwarded-For", "::1").get(route).wantStatus(t, http.StatusForbidden)
			monitor.get(route).wantStatus(t, http.StatusOK)
		}
		monitor.get(hubapi.RouteLobby).wantStatus(t, http.StatusNotFound)
		hub.Kill()
	}
}

func TestMetricsStayPrivateBehindAProxyThatNoFlagNames(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	for request, status := range map[string]int{
		"HTTP/1.1\r\nHost: " + hub.Addr:       http.StatusOK,
		"HTTP/1.1\r\nHost: localhost:10100":   http.StatusOK,
		"HTTP/1.1\r\nHost: [::1]:10100":       http.StatusOK,
		"HTTP/1.1\r\nHost: hub.example.org":   http.StatusForbidden,
		"HTTP/1.1\r\nHost: 203.0.113.5:10100": http.StatusForbidden,
		"HTTP/1.0\r\nHost: " + hub.Addr:       http.StatusForbidden,
	} {
		conn, err := net.Dial("tcp", hub.Addr)
		check(t, err)
		_, err = fmt.Fprintf(conn, "GET /metrics %s\r\n\r\n", request)
		check(t, err)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		check(t, err)
		if response.StatusCode != status {
			t.Errorf("%q gets %s", request, response.Status)
		}
		conn.Close()
		response.Body.Close()
	}
}

func TestAGroupWorksBehindATransactionPooler(t *testing.T) {
	t.Parallel()
	database := postgres.Pooled(t, postgres.Shared(t).Database(t))
	first := testkit.StartHub(t, "--database", database)
	second := testkit.StartHub(t, "--database", database)
	ann := newPlayer(t, first.URL, "Ann")
	bo := newPlayer(t, second.URL, "Bo")
	g := newGame(ann.sit(ann.pair()), bo.sit(bo.pair()))
	g.play(0, "h2e2", "h9g7")
	first.Restart(t)
	g.play(2, "h0g2", "i9h9")
	g[0].must(g[0].ask(4, "resign", ""))
	bo.awaitLobby("both ratings", func(l hubapi.Listing) bool { return len(l.Leaders[hubapi.Xiangqi]) == 2 })
	if strings.Contains(second.Stderr(), `"level":"ERROR"`) {
		t.Errorf("the log has errors:\n%s", second.Stderr())
	}
}

func TestABannedPlayerIsFoundByTheNameThatWasBanned(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	duc := newPlayer(t, hub.URL, "Đức")
	duc.open(hostIsRed)
	testkit.WantText(t, testkit.Operate(t, hub.Home, 1, "unban", "Đức").Stderr(), "no banned player")
	testkit.WantText(t, testkit.Operate(t, hub.Home, 0, "players", "đứ").Stdout(), "Đức")
	ban := testkit.Operate(t, hub.Home, 0, "ban", "đức", "--reason", "rude")
	testkit.WantText(t, ban.Stdout(), "Đức (", "is banned")
	testkit.WantText(t, testkit.Operate(t, hub.Home, 0, "ban", "ĐU\u031b\u0301C").Stdout(), "banned already")

	duc.name = "Angel"
	if _, err := duc.at(hub.URL).Lobby(t.Context()); !errors.Is(err, hubapi.ErrBanned) {
		t.Fatalf("a banned player signs in: %v", err)
	}
	testkit.WantText(t, testkit.Operate(t, hub.Home, 0, "players", "--banned", "đức").Stdout(), "yes: rude", "Đức")
	testkit.WantText(t, testkit.Operate(t, hub.Home, 0, "unban", "đức").Stdout(), "no longer banned")
	testkit.Operate(t, hub.Home, 1, "unban", "đức")
}

func TestATerminalIsShownNoJSON(t *testing.T) {
	t.Parallel()
	command := testkit.HubCommand(t, t.TempDir(), "--listen", "127.0.0.1:0")
	terminal := term.Run(t, term.Options{Cols: 200, Rows: 50}, command)
	terminal.Wait("duel lobby --hub", "msg=listening")
	terminal.Type("\x03")
	if terminal.Exit() != 0 || strings.Contains(terminal.Output(), `"event"`) {
		t.Errorf("the terminal got:\n%s", terminal.Output())
	}
}
