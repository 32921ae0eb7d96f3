package hub

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/hubclient"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/postgres"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(8)
	postgres.VerifyTestMain(m)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hostIsRed opens a private room of Xiangqi without a clock.
var hostIsRed = hubapi.Open{Game: hubapi.Xiangqi, Terms: json.RawMessage(`{"red":"host"}`)}

func challenge() hubapi.Open {
	open := hostIsRed
	open.Listed = true
	return open
}

// player is a program with a key of its own.
type player struct {
	*hubclient.Client
	t    testing.TB
	key  ed25519.PrivateKey
	name string
}

func newPlayer(t testing.TB, url, name string) player {
	_, key, _ := ed25519.GenerateKey(nil)
	return player{t: t, key: key, name: name}.at(url)
}

// at is the same player at another address.
func (p player) at(url string) player {
	p.Client = hubclient.NewClient(hubapi.Address(url), p.key, p.name, "")
	p.t.Cleanup(p.Close)
	return p
}

func (p player) must(entry hubapi.Entry, err error) hubapi.Entry {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%s: %v", p.name, err)
	}
	return entry
}

func (p player) open(asked hubapi.Open) hubapi.Entry {
	p.t.Helper()
	return p.must(p.Open(p.t.Context(), asked))
}

func (p player) enter(asked hubapi.Enter) hubapi.Entry {
	p.t.Helper()
	return p.must(p.Enter(p.t.Context(), asked))
}

func (p player) pair() hubapi.Entry {
	p.t.Helper()
	return p.must(p.Pair(p.t.Context(), hubapi.Pair{Game: hubapi.Xiangqi}))
}

func (p player) isRefused(asked hubapi.Enter, want error) {
	p.t.Helper()
	if entry, err := p.Enter(p.t.Context(), asked); !errors.Is(err, want) {
		p.t.Fatalf("%s asked for %+v, and got %+v, %v; want %v", p.name, asked, entry, err, want)
	}
}

// awaitLobby waits until the lobby is as described.
func (p player) awaitLobby(what string, holds func(hubapi.Listing) bool) (listing hubapi.Listing) {
	p.t.Helper()
	var err error
	shown := testkit.Eventually(func() bool {
		listing, err = p.Lobby(p.t.Context())
		return err == nil && holds(listing)
	})
	if !shown {
		p.t.Fatalf("the lobby never showed %s: %+v, %v", what, listing, err)
	}
	return listing
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !testkit.Eventually(holds) {
		t.Fatal("waited in vain for " + what)
	}
}

// caller makes bare requests, and keeps cookies as a browser does.
type caller struct {
	t      testing.TB
	url    string
	client *http.Client
	header http.Header
}

type answer struct {
	status int
	header http.Header
	body   string
}

func newCaller(t testing.TB, url string) caller {
	jar, _ := cookiejar.New(nil)
	client := &http.Client{
		Jar: jar, Transport: &http.Transport{}, Timeout: testkit.Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	t.Cleanup(client.CloseIdleConnections)
	return caller{t: t, url: url, client: client, header: http.Header{}}
}

func newBrowser(t testing.TB, url, name string) caller {
	t.Helper()
	browser := newCaller(t, url)
	browser.post(hubapi.RouteSession, hubapi.SignIn{Name: name}).into(t, &hubapi.Session{})
	return browser
}

// with adds a header to the requests.
func (c caller) with(name, value string) caller {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c caller) get(route string) answer {
	c.t.Helper()
	return c.do(http.MethodGet, route, nil)
}

func (c caller) post(route string, asked any) answer {
	c.t.Helper()
	body, _ := json.Marshal(asked)
	return c.do(http.MethodPost, route, body)
}

// upgrade asks for a room's socket, and hangs up at once if it is given one.
func (c caller) upgrade(room, route, pass string) answer {
	c.t.Helper()
	return c.with("Connection", "Upgrade").with("Upgrade", "websocket").
		with("Sec-WebSocket-Version", "13").with("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==").
		with("Sec-WebSocket-Protocol", hubapi.Subprotocol+", "+hubapi.PassPrefix+pass).
		get(hubapi.RouteRooms + room + route)
}

func (c caller) do(method, route string, body []byte) answer {
	c.t.Helper()
	request, _ := http.NewRequestWithContext(c.t.Context(), method, c.url+"/"+route, bytes.NewReader(body))
	request.Header = c.header.Clone()
	response, err := c.client.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	var text []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		text, _ = io.ReadAll(response.Body)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func (a answer) into(t testing.TB, value any) {
	t.Helper()
	if a.status != http.StatusOK || json.Unmarshal([]byte(a.body), value) != nil {
		t.Fatalf("got %d %s", a.status, a.body)
	}
}

func (a answer) is(refusal *transport.Refusal) bool {
	return a.status >= http.StatusBadRequest && strings.Contains(a.body, `"reason":"`+refusal.Reason+`"`)
}

func (a answer) wantRefusal(t testing.TB, refusal *transport.Refusal) {
	t.Helper()
	if !a.is(refusal) {
		t.Fatalf("got %d %s, want the refusal %s", a.status, a.body, refusal.Reason)
	}
}

func (a answer) wantStatus(t testing.TB, status int) {
	t.Helper()
	if a.status != status {
		t.Fatalf("got %d %s, want %d", a.status, a.body, status)
	}
}

// metric reads one of a hub's series, which is zero until it first appears.
func metric(t testing.TB, hub *testkit.Hub, series string) int {
	t.Helper()
	scraper := newCaller(t, "http://"+hub.Addr)
	defer scraper.client.CloseIdleConnections()
	scraped := scraper.get("metrics")
	scraped.wantStatus(t, http.StatusOK)
	value := 0
	line := regexp.MustCompile(`(?m)^duel_hub_` + regexp.QuoteMeta(series) + ` (\d+)$`)
	if found := line.FindStringSubmatch(scraped.body); found != nil {
		value, _ = strconv.Atoi(found[1])
	}
	return value
}
