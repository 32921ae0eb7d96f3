package hub

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/seating"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/xiangqi/match"
)

func TestAClassroomBehindOneAddressMeetsNoLimit(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	teacher := newPlayer(t, hub.URL, "Teacher")
	lesson := teacher.open(challenge())
	teacher.sit(lesson)
	for pair := range 30 {
		pupils := []player{
			newPlayer(t, hub.URL, fmt.Sprint("Host ", pair)), newPlayer(t, hub.URL, fmt.Sprint("Guest ", pair)),
		}
		for _, pupil := range pupils {
			browser := newBrowser(t, hub.URL, "Phone of "+pupil.name)
			for range 5 {
				browser.get("").wantStatus(t, http.StatusOK)
				browser.get(hubapi.RouteLobby).wantStatus(t, http.StatusOK)
			}
			pupil.isRefused(hubapi.Enter{Code: secure.NewCode()}, hubapi.ErrWrongCode)
			pupil.sit(pupil.enter(hubapi.Enter{Code: lesson.WatchCode, Watch: true}))
		}
		meet(pupils[0], pupils[1]).play(0, "h2e2", "h9g7")
	}
	refused := metric(t, hub, `refusals_total{reason="too-fast"}`) + metric(t, hub, "connections_dropped_total")
	if refused > 0 {
		t.Errorf("%d requests had to be repeated", refused)
	}
}

// guessUntilStopped returns how many wrong codes were answered.
func guessUntilStopped(t *testing.T, c caller) (guesses int) {
	t.Helper()
	for ; guesses < 100; guesses++ {
		answer := c.post(hubapi.RouteEnter, hubapi.Enter{Code: secure.NewCode(), Look: guesses%2 == 0})
		if answer.is(hubapi.ErrTooManyTries) {
			return guesses
		}
		answer.wantRefusal(t, hubapi.ErrWrongCode)
	}
	t.Fatal("the guessing is never stopped")
	return 0
}

// useUpGuesses guesses as one player after another, until a new one gets no guess.
func useUpGuesses(t *testing.T, url, forwardedFor string) {
	t.Helper()
	for range 20 {
		if guessUntilStopped(t, newBrowser(t, url, "").with("X-Forwarded-For", forwardedFor)) == 0 {
			return
		}
	}
	t.Fatal("new players get new guesses for ever")
}

func TestGuessingIsLimited(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--max-guesses", "4")
	ann := newPlayer(t, hub.URL, "Ann")
	host := ann.open(hostIsRed)
	look := hubapi.Enter{Code: host.Code, Look: true}

	if guessUntilStopped(t, newBrowser(t, hub.URL, "Eve")) == 0 {
		t.Error("not even one mistake is allowed")
	}
	for range 10 { // One guesser leaves the others their turn, and right codes cost nothing.
		ann.enter(look)
	}
	useUpGuesses(t, hub.URL, "192.0.2.1")
	ann.isRefused(look, hubapi.ErrTooManyTries)
	// Without --trust-proxy, the header gets nobody a new address.
	for header, value := range map[string]string{"X-Forwarded-For": "192.0.2.2", "Duel-Relay": host.Pass} {
		answer := newCaller(t, hub.URL).with(header, value).post(hubapi.RouteEnter, look)
		answer.wantRefusal(t, hubapi.ErrTooManyTries)
	}
	ann.sit(host)

	// Choosing a code would tell whether it is in use, too.
	chosen := hostIsRed
	chosen.Code = host.Code
	eventually(t, "the limit on chosen codes", func() bool {
		_, err := ann.Open(t.Context(), chosen)
		return errors.Is(err, hubapi.ErrTooManyTries)
	})
}

func TestATrustedProxyIsBelieved(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--max-guesses", "1",
		"--trust-proxy", "127.0.0.1,10.0.0.0/8", "--metrics-from", "198.51.100.7")
	look := hubapi.Enter{Code: newPlayer(t, hub.URL, "Ann").open(hostIsRed).Code, Look: true}
	useUpGuesses(t, hub.URL, "192.0.2.1")
	useUpGuesses(t, hub.URL, "2001:db8::1")
	for from, stopped := range map[string]bool{
		"192.0.2.1": true, "192.0.2.2": false,
		"192.0.2.2, 192.0.2.1": true, "192.0.2.1, 192.0.2.2": false, "192.0.2.1, 10.1.2.3": true,
		"2001:db8::2": true, "2001:db8:0:1::1": false,
	} {
		answer := newCaller(t, hub.URL).with("X-Forwarded-For", from).post(hubapi.RouteEnter, look)
		if answer.is(hubapi.ErrTooManyTries) != stopped {
			t.Errorf("for %s the answer is %d %s", from, answer.status, answer.body)
		}
	}
	hub.AwaitStderr(`"from":"127.0.0.1"`)

	c := newCaller(t, hub.URL)
	c.with("X-Forwarded-For", "192.0.2.2").get("metrics").wantStatus(t, http.StatusForbidden)
	c.with("X-Forwarded-For", "198.51.100.7").get("metrics").wantStatus(t, http.StatusOK)
	signedIn := c.with("X-Forwarded-Proto", "https").post(hubapi.RouteSession, hubapi.SignIn{})
	testkit.WantText(t, signedIn.header.Get("Set-Cookie"), "Secure")
}

func TestRoomsAndConnectionsAreLimited(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--max-rooms", "2", "--max-connections", "3")
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	g := meet(ann, bo)
	second := bo.open(hostIsRed)
	if _, err := ann.Open(t.Context(), hostIsRed); !errors.Is(err, hubapi.ErrTooManyRooms) {
		t.Errorf("a third room: %v", err)
	}
	if _, err := ann.Pair(t.Context(), hubapi.Pair{Game: hubapi.Tetris}); !errors.Is(err, hubapi.ErrTooManyRooms) {
		t.Errorf("a third room, by pairing: %v", err)
	}
	g.finish()
	third := ann.open(hostIsRed)

	waiting := bo.sit(second)
	c := newCaller(t, hub.URL)
	c.upgrade(third.Room.ID, hubapi.RouteLink, third.Pass).wantRefusal(t, hubapi.ErrTooFast)
	waiting.leave()
	ann.sit(third)

	// Connections that never become sockets have a limit too.
	var last net.Conn
	for range 4 {
		conn, err := net.Dial("tcp", hub.Addr)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		last = conn
	}
	_ = last.SetDeadline(time.Now().Add(testkit.Timeout))
	_, _ = io.WriteString(last, "GET /healthz HTTP/1.0\r\n\r\n")
	if text, err := io.ReadAll(last); len(text) > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a seventh connection gets %q, %v", text, err)
	}
}

func TestRequestsAreLimited(t *testing.T) {
	t.Parallel()
	c := newCaller(t, testkit.StartHub(t, "--max-requests", "1").URL)
	eventually(t, "the limit", func() bool { return c.get(hubapi.RouteAbout).is(hubapi.ErrTooFast) })
	c.get("healthz").wantStatus(t, http.StatusOK)
	eventually(t, "the next turn", func() bool { return c.get(hubapi.RouteAbout).status == http.StatusOK })
}

func TestAFloodOfMessagesIsSlowedAndNothingIsLost(t *testing.T) {
	t.Parallel()
	// A socket has a tenth of these, and may save up for five seconds.
	const perSecond, saved, flood = 100, 500, 600
	hub := testkit.StartHub(t, "--max-messages", "1000")
	g := meet(newPlayer(t, hub.URL, "Ann"), newPlayer(t, hub.URL, "Bo"))
	began := time.Now()
	g[0].change(func() {
		for range flood {
			_ = g[0].conn.Send(t.Context(), nil)
		}
	})
	g.play(0, "h2e2", "h9g7")
	if took := time.Since(began); took < (flood-saved)*time.Second/perSecond {
		t.Errorf("%d messages were read in %v", flood, took)
	}
}

func TestABanCutsASeatOffUntilItIsLifted(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := newPlayer(t, hub.URL, "Ann")
	eve := newPlayer(t, hub.URL, "Eve")
	g := meet(ann, eve)
	id := g[1].entry.Room.Guest.ID
	testkit.WantText(t, testkit.Operate(t, hub.Home, 0, "players").Stdout(), id, "Ann")
	testkit.WantText(t, testkit.Operate(t, hub.Home, 1, "ban", "Nobody").Stderr(), "duel-hub players")
	ban := testkit.Operate(t, hub.Home, 0, "ban", "eve", "--reason", "rude")
	testkit.WantText(t, ban.Stdout(), "Eve ("+id+") is banned")

	if err := g[1].await("the end", func() bool { return false }); !errors.Is(err, hubapi.ErrBanned) {
		t.Fatalf("the banned player's seat: %v", err)
	}
	for _, client := range []player{eve, eve.at(hub.URL)} { // with her old session, and signing in anew
		if _, err := client.Open(t.Context(), hostIsRed); !errors.Is(err, hubapi.ErrBanned) {
			t.Errorf("a banned player opens a room: %v", err)
		}
	}
	g.play(0, "h2e2")
	listed := testkit.Operate(t, hub.Home, 0, "players", "--banned").Stdout()
	if !strings.Contains(listed, "yes: rude") ||
		strings.Contains(listed, "Ann") {
		t.Errorf("the banned are:\n%s", listed)
	}

	newCaller(t, hub.URL).post(hubapi.RouteSession, hubapi.SignIn{Name: "Eve"}).wantRefusal(t, hubapi.ErrNameTaken)
	testkit.Operate(t, hub.Home, 0, "unban", "Eve")
	eve.awaitLobby("itself to Eve", func(hubapi.Listing) bool { return true })
	g[1] = eve.sit(g[1].entry)
	g.play(1, "h9g7")
}

func TestIdleRoomsExpire(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--idle", "4s")
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	thinking := meet(ann, bo)
	deserted := meet(ann, bo)
	deserted.play(0, "h2e2", "h9g7")
	spectator := bo.sit(bo.enter(hubapi.Enter{Code: deserted[0].entry.WatchCode, Watch: true}))
	deserted[0].leave()
	deserted[1].leave()
	chosen := hostIsRed
	chosen.Code = "never-came"
	unused := ann.open(chosen)
	ann.open(hubapi.Open{Game: hubapi.Tetris, Terms: []byte(`{"mode":"versus","rounds":1}`)})

	eventually(t, "three rooms to expire", func() bool { return metric(t, hub, "rooms_expired_total") >= 3 })
	bo.isRefused(hubapi.Enter{Code: unused.Code}, hubapi.ErrWrongCode)
	newCaller(t, hub.URL).upgrade(unused.Room.ID, hubapi.RouteLink, unused.Pass).wantRefusal(t, hubapi.ErrGone)
	bo.open(chosen)
	spectator.awaitEvents(match.Ended, 1)
	ann.awaitLobby("the deserted game", func(l hubapi.Listing) bool { return len(l.You.Finished) == 1 })
	thinking.play(0, "h2e2", "h9g7")
}

func TestAChallengeLastsWhileItsPlayersAreThere(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	count := func(challenges, seeking int) func(hubapi.Listing) bool {
		return func(l hubapi.Listing) bool {
			return len(l.Challenges) == challenges && l.Seeking[hubapi.Xiangqi] == seeking
		}
	}
	listed := ann.sit(ann.open(challenge()))
	seeking := ann.sit(ann.pair())
	bo.awaitLobby("Ann, twice", count(1, 1))
	listed.leave()
	seeking.leave()
	bo.awaitLobby("nobody", count(0, 0))
	if entry := bo.pair(); entry.Seat != seating.Host {
		t.Errorf("Bo is paired with someone who has gone: %+v", entry)
	}
	ann.sit(listed.entry)
	bo.awaitLobby("Ann again", func(l hubapi.Listing) bool { return len(l.Challenges) == 1 })
}

func TestNobodyWaitsForEverForAnOpponentWhoNeverComes(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--idle", "4s")
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	waiting := ann.sit(ann.open(challenge()))
	bo.enter(hubapi.Enter{Room: waiting.entry.Room.ID})
	ann.awaitLobby("that Ann's room has closed", func(l hubapi.Listing) bool { return len(l.You.Rooms) == 0 })
}

func TestTwoSeekersWhoMissedEachOtherDoNotWaitForEver(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--idle", "4s")
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	first := ann.sit(ann.pair())
	first.leave()
	bo.awaitLobby("nobody", func(l hubapi.Listing) bool { return l.Seeking[hubapi.Xiangqi] == 0 })
	second := bo.pair()
	ann.sit(first.entry)
	waiting := bo.sit(second)
	waiting.awaitEvents(match.Ended, 1)
	if again := bo.pair(); again.Room.ID != first.entry.Room.ID {
		t.Errorf("Bo asks again, and gets %+v", again)
	}
}
