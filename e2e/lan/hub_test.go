package lan_test

import (
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
	"github.com/duel/duel/internal/testkit/term"
)

const hubAddress = "192.168.7.10"

func startHub(t *testing.T, on *netns.Machine) {
	t.Helper()
	testkit.StartCommand(t, on.Enter(testkit.HubCommand(t, t.TempDir(), "--name", "Club"))).Expect("listening")
}

func TestACodeGoesToAHubNearbyOnlyOnceItIsChosen(t *testing.T) {
	r := newRoom(t)
	startHub(t, r.Machine(hubAddress+"/24"))
	ann, _ := host(r.host, "xiangqi", "Ann", "--hub", hubAddress, "--code", code)
	guest(r.guest, "join", code).WantExit(1, "No game on this network has that code")

	bob := r.guest.Terminal(term.Options{}, "join", "--name", "Bob")
	bob.Wait("A number from the list")
	bob.Type(bob.Match(`(\d) +Club +Hub`)[1], term.Enter)
	bob.Wait("The host's code")
	bob.Type(code, term.Enter)
	ann.Want("start", "opponent", "Bob")
}

func TestACodeIsLookedForNearbyAndOnTheUsersHub(t *testing.T) {
	r := newRoom(t)
	startHub(t, r.Machine(hubAddress+"/24"))
	join := func(args ...string) *testkit.Process {
		cmd := r.guest.Command(t.TempDir(), slices.Concat(args, []string{"--ui", "json", "--name", "Bob"})...)
		cmd.Env = append(cmd.Env, "DUEL_HUB="+hubAddress)
		return testkit.StartCommand(t, cmd)
	}
	wrong := join("join", "ZZZ-ZZZ-ZZZ")
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code)
	cat, room := host(r.host, "tetris", "Cat", "--hub", hubAddress)
	dan, other := host(r.host, "xiangqi", "Dan", "--hub", hubAddress)
	meet(ann, "Ann", join("xiangqi", "join", "--code", code))
	meet(cat, "Cat", join("join", room.Text("code")))
	join("join", room.Text("watch_code")).Expect("start")
	meet(dan, "Dan", guest(r.guest, "join", other.Text("url")))
	wrong.WantExit(1)
}

func TestAGameNearbyComesBeforeTheUsersHubAndDoesNotWaitForIt(t *testing.T) {
	r := newRoom(t)
	var hub *net.TCPListener // It never answers.
	var err error
	if r.Machine(hubAddress + "/24").Do(func() { hub, err = net.ListenTCP("tcp", &net.TCPAddr{Port: 10100}) }); err != nil {
		t.Fatal(err)
	}
	defer hub.Close()
	r.host.Nft(`table inet filter { chain input { type filter hook input priority 0; tcp dport 10000 drop; }; }`)
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code)

	cmd := r.guest.Command(t.TempDir(), "join", code, "--ui", "json", "--name", "Bob")
	cmd.Env = append(cmd.Env, "DUEL_HUB="+hubAddress)
	start, bob := time.Now(), testkit.StartCommand(t, cmd)
	_ = hub.SetDeadline(start.Add(testkit.Patience))
	call, err := hub.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer call.Close()
	if waited := time.Since(start); waited < lan.SearchTime {
		t.Errorf("the hub was asked after %v, while a game with the code's tag was being tried", waited)
	}
	r.host.Nft("flush ruleset")
	meet(ann, "Ann", bob)
	_ = call.SetDeadline(time.Now().Add(50 * time.Millisecond))
	if _, err := io.ReadAll(call); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the game was joined only once the hub had been given up")
	}
}
