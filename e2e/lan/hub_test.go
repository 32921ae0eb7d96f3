package lan_test

import (
	"os/exec"
	"slices"
	"strings"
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
	guest(r.guest, "join", code).WantExit(1, "No game on this network has that code")

	bob := r.guest.Terminal(term.Options{}, "join", "--name", "Bob")
	bob.Wait("A number from the list")
	bob.Type(bob.Match(`(\d) +Club +Hub`)[1], term.Enter)
	bob.Wait("The host's code")
	bob.Type(code, term.Enter)
	ann.Want("start", "opponent", "Bob")
}

func TestACodeSaysWhetherItIsNearbyOrOnTheUsersHub(t *testing.T) {
	r := newRoom(t)
	startHub(t, r.Machine(hubAddress+"/24"))
	home := t.TempDir() // Only one player of a hub can be Bob.
	joinWith := func(hub string, args ...string) *testkit.Process {
		cmd := r.guest.Command(home, slices.Concat(args, []string{"--ui", "json", "--name", "Bob"})...)
		cmd.Env = append(cmd.Env, "DUEL_HUB="+hub)
		return testkit.StartCommand(t, cmd)
	}
	join := func(args ...string) *testkit.Process { return joinWith(hubAddress, args...) }
	wrong := join("join", "ZZZ-ZZZ-ZZZ")
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code)
	cat, room := host(r.host, "tetris", "Cat", "--hub", hubAddress)
	dan, other := host(r.host, "xiangqi", "Dan", "--hub", hubAddress)
	meet(ann, "Ann", join("xiangqi", "join", "--code", code))
	meet(cat, "Cat", join("join", room.Text("code")))
	join("join", room.Text("watch_code")).Expect("start")
	meet(dan, "Dan", joinWith("", "join", other.Text("url")))
	wrong.WantExit(1, "No game on this network")
	guest(r.guest, "join", room.Text("code")).WantExit(1, "you have chosen no hub")
	r.host.Start("xiangqi", "host", "--code", "hub-of-mine", "--ui", "json").WantExit(2, "starts with HUB")
}

func TestADirectCodeReachesNeitherTheUsersHubNorANameServer(t *testing.T) {
	r := newRoom(t)
	// With nothing listening, the guest's own firewall counts all that it sends but multicast.
	r.guest.IP("route add default via " + hubAddress)
	r.guest.Nft(`table inet filter { chain output { type filter hook output priority 0;
		tcp dport { 53, 10100 } counter drop; udp dport 53 counter drop; }; }`)
	home := t.TempDir()
	testkit.WriteFile(t, home, "settings.toml", "[hub]\naddress = \""+hubAddress+"\"\n")

	var guests []*testkit.Process
	for _, variable := range []string{"", hubAddress} {
		for _, args := range [][]string{
			{"join", code},
			{"join", "The code is " + code + ", see you"},
			{"xiangqi", "join", "--code", code},
			{"xiangqi", "watch", strings.ToLower(code)},
			{"tetris", "join", strings.ReplaceAll(code, "-", "")},
		} {
			cmd := r.guest.Command(home, append(args, "--ui", "json")...)
			cmd.Env = append(cmd.Env, "DUEL_HUB="+variable)
			guests = append(guests, testkit.StartCommand(t, cmd))
		}
	}
	for _, guest := range guests {
		guest.WantExit(1, "No game on this network has that code")
	}
	rules, err := r.guest.Enter(exec.Command(testkit.Program(t, "nft"), "list", "ruleset")).Output()
	if err != nil || strings.Count(string(rules), "packets 0 ") != 2 {
		t.Errorf("something was sent (%v):\n%s", err, rules)
	}
}
