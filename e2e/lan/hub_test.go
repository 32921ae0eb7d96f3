package lan_test

import (
	"slices"
	"testing"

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
	fails(t, guest(r.guest, "join", code), "No game on this network has that code")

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
	if wrong.Wait() != 1 {
		t.Errorf("a wrong code got in:\n%s", wrong.Stderr())
	}
}
