package tetris_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/hubclient"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netsim"
)

func atHub(t *testing.T, hub *testkit.Hub, command, name string, args ...string) *testkit.Process {
	t.Helper()
	args = append([]string{"tetris", command, "--hub", hub.URL, "--ui", "json", "--name", name}, args...)
	return testkit.Start(t, args...)
}

func awaitLobby(t *testing.T, hub *testkit.Hub, wanted func(hubapi.Listing) bool) hubapi.Listing {
	t.Helper()
	client := hubclient.NewClient(hubapi.Address(hub.URL), nil, "", "")
	defer client.Close()
	for deadline := time.Now().Add(testkit.Timeout); ; time.Sleep(200 * time.Millisecond) {
		listing, err := client.Lobby(t.Context())
		if err == nil && wanted(listing) {
			return listing
		} else if time.Now().After(deadline) {
			t.Fatalf("the lobby stays at %+v, %v", listing, err)
		}
	}
}

func TestAChallengeOnAHubIsPlayedWatchedAndDownloaded(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	host := atHub(t, hub, "host", "Ann", "--open", "--bot", "5", "--seed", "987654321")
	invite := host.Expect("listening")
	challenge := awaitLobby(t, hub, func(l hubapi.Listing) bool { return len(l.Challenges) == 1 }).Challenges[0]
	if strings.Contains(string(challenge.Terms), "987654321") {
		t.Errorf("the lobby shows the seed: %s", challenge.Terms)
	}
	watcher := atHub(t, hub, "watch", "Cy", "--code", invite.Text("watch_code"))
	guest := atHub(t, hub, "join", "Bo", "--room", challenge.ID)
	guest.Want("start", "seat", "guest", "opponent", "Ann", "seed", 987654321.0)
	watcher.Want("start", "seat", "spectator")
	guest.Send("say hello")
	host.Want("chat", "from", "Bo", "text", "hello")
	guest.Send(untilTopOut(987654321)...)
	end := ending(t, host)
	if end.Text("winner") != "host" || end.Text("reason") != "top-out" {
		t.Errorf("got %v", end)
	}

	listing := awaitLobby(t, hub, func(l hubapi.Listing) bool { return len(l.Finished) == 1 && len(l.Live) == 0 })
	response, err := http.Get(hub.URL + "/" + hubapi.RouteGames + listing.Finished[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	record, _ := io.ReadAll(response.Body)
	downloaded := filepath.Join(t.TempDir(), "game.replay")
	if err := os.WriteFile(downloaded, record, 0o600); err != nil {
		t.Fatal(err)
	}
	expectSameEnd(
		t, end, ending(t, guest), ending(t, watcher), replayed(t, end), replayed(t, testkit.Event{"file": downloaded}),
	)
}

func TestQuittingAPairedMatchLosesItsRating(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := atHub(t, hub, "pair", "Ann", "--bot", "3")
	ann.Expect("listening")
	bo := atHub(t, hub, "pair", "Bo")
	bo.Want("start", "opponent", "Ann")
	bo.Send("quit")
	for _, p := range []*testkit.Process{ann, bo} {
		if end := ending(t, p); end.Text("winner") != "host" || end.Text("reason") != "left" {
			t.Errorf("got %v", end)
		}
	}
	finished := awaitLobby(t, hub, func(l hubapi.Listing) bool { return len(l.Finished) == 1 }).Finished[0]
	if !finished.Rated || finished.Winner != "host" || finished.Host.Rating <= finished.Guest.Rating {
		t.Errorf("got %+v", finished)
	}
}

func TestABanEndsAMatchThatGoesOnByUDPAlone(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	tcp, err := netsim.NewTCPRelay(hub.Addr)
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	ann := atHub(t, hub, "pair", "Ann")
	ann.Expect("listening")
	bo := testkit.Start(t, "tetris", "pair", "--hub", tcp.Addr(), "--ui", "json", "--name", "Bo", "--bot", "3")
	bo.Expect("start")
	tcp.Close() // So Bo's program cannot hear of the ban, and give up by itself.
	testkit.Operate(t, hub.Home, 0, "ban", "Bo")
	if end := ending(t, ann); end.Text("winner") != "host" || end.Text("reason") != "left" {
		t.Errorf("got %v", end)
	}
}

func TestAHubThatIsKilledScoresNothing(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := atHub(t, hub, "pair", "Ann", "--bot", "3")
	ann.Expect("listening")
	bo := atHub(t, hub, "pair", "Bo", "--bot", "3")
	bo.Expect("start")
	hub = hub.Restart(t)
	for _, p := range []*testkit.Process{ann, bo} {
		if end := ending(t, p); end.Text("winner") != "none" || end.Text("reason") != "interrupted" {
			t.Errorf("got %v", end)
		}
	}
	listing := awaitLobby(t, hub, func(l hubapi.Listing) bool { return len(l.Live) == 0 })
	if len(listing.Finished) > 0 {
		t.Errorf("got %+v", listing.Finished)
	}
}
