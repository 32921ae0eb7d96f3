package lan_test

import (
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
	"github.com/duel/duel/internal/testkit/term"
)

func TestTheCodeAloneFindsEitherGame(t *testing.T) {
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			r := newRoom(t)
			ann, invite := host(r.host, game, "Ann")
			ann.AwaitStderr("duel join " + invite.Text("code"))
			meet(ann, "Ann", guest(r.guest, "join", strings.ToLower(invite.Text("code"))))

			guest(r.guest, "join", invite.Text("watch_code")).Expect("start")
			guest(r.guest, game, "join", "--code", invite.Text("code")).WantExit(1, "The table is full")
		})
	}
}

func TestHostsOnOneMachineWithOneTagAreToldApart(t *testing.T) {
	r := newRoom(t)
	codes := map[string]string{"Ann": "K7A-AAA-AAA", "Cat": "K7C-CCC-CCC", "Dan": "K7D-DDD-DDD"}
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", codes["Ann"])
	cat, _ := host(r.host, "tetris", "Cat", "--code", codes["Cat"])
	dan, _ := host(r.host, "xiangqi", "Dan", "--code", codes["Dan"])
	wrong := guest(r.guest, "join", "K7E-EEE-EEE")
	otherGame := guest(r.guest, "tetris", "join", "--code", codes["Cat"])
	meet(cat, "Cat", otherGame)
	meet(dan, "Dan", guest(r.guest, "join", codes["Dan"]))
	meet(ann, "Ann", guest(r.host, "join", codes["Ann"])) // From the hosts' own machine.
	wrong.WantExit(1, "wrong code")
}

func TestUnusualNetworks(t *testing.T) {
	t.Run("none at all", func(t *testing.T) {
		t.Parallel()
		alone := netns.New(t)
		ann, _ := host(alone, "xiangqi", "Ann", "--code", code)
		meet(ann, "Ann", guest(alone, "join", code))
	})
	for _, game := range games {
		t.Run("IPv6 link-local alone, "+game, func(t *testing.T) {
			t.Parallel()
			cable := netns.NewNetwork(t)
			ann, _ := host(cable.Machine(), game, "Ann", "--code", code)
			meet(ann, "Ann", guest(cable.Machine(), "join", code))
		})
	}
	t.Run("a firewall that lets the guest hear mDNS alone", func(t *testing.T) {
		r := newRoom(t)
		r.guest.Nft(`table inet filter { chain input { type filter hook input priority 0; policy drop;
			ct state established,related accept; ip daddr 224.0.0.251 udp dport 5353 accept; }; }`)
		ann, _ := host(r.host, "tetris", "Ann", "--code", code)
		meet(ann, "Ann", guest(r.guest, "join", code))
	})
}

func TestAnInviteOrAnAddressNeedsNoDiscovery(t *testing.T) {
	r := newRoom(t)
	ann, _ := host(r.host, "xiangqi", "Ann", "--no-announce", "--code", "AAA-AAA-AAA")
	cat, invite := host(r.host, "tetris", "Cat", "--no-announce", "--code", code) // On the same port number.
	meet(cat, "Cat", guest(r.guest, "join", hostAddress, "--code", code))
	guest(r.guest, "join", "duel://"+hostAddress+"/#"+invite.Text("watch_code")).Expect("start")
	meet(ann, "Ann", guest(r.guest, "join", "duel xiangqi join "+hostAddress+" --code AAA-AAA-AAA"))
}

func TestWhereMulticastIsBlockedTheAddressIsAskedFor(t *testing.T) {
	r := newRoom(t)
	blockMulticast(r.host, "input")
	blockMulticast(r.guest, "input")
	host(r.host, "tetris", "Ann", "--code", code)
	script := guest(r.guest, "join", code)
	bob := r.guest.Terminal(term.Options{Cols: 160}, "join", code, "--name", "Bob")
	script.WantExit(1, "the network blocks multicast")
	bob.Wait("the network blocks multicast", "The host's address")
	bob.Type(hostAddress, term.Enter)
	bob.Wait("Ann", "Versus")

	blockMulticast(r.guest, "output")
	guest(r.guest, "join", code).WantExit(1, "Multicast is blocked on this computer")
}

func TestAFirewalledHostIsNamedButNotListed(t *testing.T) {
	r := newRoom(t)
	r.host.Nft(`table inet filter { chain input { type filter hook input priority 0; tcp dport 10000 drop; }; }`)
	host(r.host, "xiangqi", "Ann", "--code", code)
	host(r.host, "tetris", "Cat")
	bob := guest(r.guest, "join", code)
	list := r.guest.Start("join")
	bob.WantExit(1, hostAddress+":10000, but does not answer")
	list.WantExit(1, "Say which game")
	if strings.Contains(list.Stdout(), "Ann") || !strings.Contains(list.Stdout(), "Cat") {
		t.Errorf("the list is:\n%s", list.Stdout())
	}
}

func TestWithNoCodeTheGamesAreListed(t *testing.T) {
	r := newRoom(t)
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code)
	host(r.host, "tetris", "Cat", "--open")
	pick := func(row string) *term.Terminal {
		bob := r.guest.Terminal(term.Options{}, "join", "--name", "Bob")
		bob.Wait("A number from the list")
		bob.Type(bob.Match(`(\d) +` + row + ` +` + hostAddress)[1], term.Enter)
		return bob
	}
	pick(`Cat +Tetris +open to all`).Wait("Cat", "Versus")
	bob := pick(`Ann +Xiangqi +needs a code`)
	bob.Wait("in play", "The host's code")
	bob.Type("duel join "+code, term.Enter) // As the host's screen has it.
	ann.Want("start", "opponent", "Bob")
}

func TestAResumedGuestFollowsItsHostToANewAddress(t *testing.T) {
	for _, ui := range []string{"json", "terminal"} {
		t.Run(ui, func(t *testing.T) {
			r := newRoom(t)
			annHome := t.TempDir()
			bobHome := t.TempDir()
			cmd := r.host.Command(annHome, "xiangqi", "host", "--ui", "json", "--name", "Ann", "--code", code)
			ann := testkit.StartCommand(t, cmd)
			ann.Expect("listening")
			bob := testkit.StartCommand(t, r.guest.Command(bobHome, "join", code, "--ui", "json", "--name", "Bob"))
			meet(ann, "Ann", bob)
			ann.Send("h2e2")
			bob.Expect("move")
			ann.Kill()
			bob.Kill()

			// A stranger's game, with the same tag, has taken the old address.
			host(r.host, "xiangqi", "Eve", "--code", "K7E-EEE-EEE")
			ann = testkit.StartCommand(t, r.Machine("192.168.7.9/24").Command(annHome, "resume", "--ui", "json"))
			ann.Expect("listening")
			if ui == "json" {
				testkit.StartCommand(t, r.guest.Command(bobHome, "resume", "--ui", "json")).Send("h9g7")
			} else {
				board := r.guest.Terminal(term.Options{Home: bobHome}, "resume")
				board.Wait("Your turn")
				board.Type("h9g7", term.Enter)
			}
			ann.Want("move", "move", "h9g7", "ply", 2.0)
		})
	}
}

func TestAGameGoesOnWhenItsHostGetsANewAddress(t *testing.T) {
	r := newRoom(t)
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code, "--listen", "0.0.0.0")
	bob := guest(r.guest, "join", code)
	meet(ann, "Ann", bob)
	r.host.IP("address del "+hostAddress+"/24 dev eth0", "address add 192.168.7.9/24 dev eth0")
	ann.Send("h2e2")
	bob.Want("move", "move", "h2e2")
}

func TestAMachineWhoseNameLooksLikeACodeIsJoinedWithItsPort(t *testing.T) {
	r := newRoom(t)
	ann, _ := host(r.host, "xiangqi", "Ann", "--open")
	hosts := testkit.WriteFile(t, t.TempDir(), "hosts", hostAddress+" lab-mac-001\n")
	cmd := testkit.Command(t, t.TempDir(), "xiangqi", "join", "lab-mac-001:10000", "--ui", "json", "--name", "Bob")
	meet(ann, "Ann", testkit.StartCommand(t, r.guest.EnterWithFile(cmd, "/etc/hosts", hosts)))
}
