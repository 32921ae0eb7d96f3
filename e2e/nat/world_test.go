package nat

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
)

// miniupnpd refuses every reserved address, those for documentation too, so this internet has ordinary ones.
// No cable leaves its namespaces.
const (
	publicAddr   = "11.0.0.1"
	strangerAddr = "11.0.0.2"
	routerAddr   = "192.168.1.1"
	laptopAddr   = "192.168.1.20"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(8)
	m.Run()
}

// home is a laptop behind a router that masquerades, and lets in only answers and what it was told to forward.
type home struct {
	t              *testing.T
	lan            *netns.Network
	router, laptop *netns.Machine
}

func newHome(t *testing.T, provider *netns.Network, address string) home {
	t.Helper()
	h := home{t: t, lan: netns.NewNetwork(t)}
	h.router = h.lan.Machine(routerAddr + "/24")
	h.laptop = h.machine(laptopAddr)
	h.router.Masquerade(provider.Plug(h.router, address+"/24"))
	h.router.Nft(`table inet filter {
		chain miniupnpd {}
		chain prerouting_miniupnpd {}
		chain postrouting_miniupnpd {}
		chain prerouting { type nat hook prerouting priority dstnat; jump prerouting_miniupnpd; }
		chain forward {
			type filter hook forward priority filter; policy drop;
			iifname eth0 accept
			ct state established,related accept
			jump miniupnpd
		}
	}`)
	return h
}

// newWorld is a home, and a machine out on the internet.
func newWorld(t *testing.T) (h home, stranger *netns.Machine) {
	t.Helper()
	internet := netns.NewNetwork(t)
	return newHome(t, internet, publicAddr), internet.Machine(strangerAddr + "/24")
}

func (h home) machine(address string) *netns.Machine {
	m := h.lan.Machine(address + "/24")
	m.Gateway(routerAddr)
	return m
}

// Settings of miniupnpd.
const (
	upnp1  = "enable_upnp=yes\nforce_igd_desc_v1=yes"
	upnp2  = "enable_upnp=yes"
	natPMP = "enable_upnp=no\nenable_natpmp=yes"
	both   = "enable_upnp=yes\nenable_natpmp=yes"
)

// miniupnpd prepares a run on the router, with the system's console hidden. Where no syslog daemon runs, it logs there,
// and a virtual machine's serial console can then hold up a processor for minutes.
func (h home) miniupnpd(args ...string) *exec.Cmd {
	h.t.Helper()
	const console = "/dev/console"
	cmd := exec.CommandContext(h.t.Context(), testkit.Program(h.t, "miniupnpd"), args...)
	if _, err := os.Stat(console); err != nil { // A container may have none.
		return h.router.Enter(cmd)
	}
	return h.router.EnterWithFile(cmd, console, os.DevNull)
}

// serve runs miniupnpd on the router.
func (h home) serve(settings ...string) *testkit.Process {
	h.t.Helper()
	dir := h.t.TempDir()
	config := filepath.Join(dir, "miniupnpd.conf")
	text := `ext_ifname=eth1
listening_ip=eth0
secure_mode=yes
ipv6_disable=yes
uuid=5d1c1f0e-6c1b-4f6e-9d57-0a4c6d1e2b3f
minissdpdsocket=` + filepath.Join(dir, "none") + "\n" + strings.Join(settings, "\n") + "\n"
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		h.t.Fatal(err)
	}
	cmd := h.miniupnpd("-d", "-f", config, "-P", filepath.Join(dir, "pid"))
	daemon := testkit.StartCommand(h.t, cmd)
	if strings.Contains(text, "enable_natpmp=yes") {
		daemon.AwaitStderr("Listening for NAT-PMP")
	} else {
		daemon.AwaitStderr("HTTP listening")
	}
	return daemon
}

// forwards lists the router's rules that send a port inside.
func (h home) forwards() []string {
	h.t.Helper()
	var rules []string
	for line := range strings.Lines(h.router.Run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")) {
		if strings.Contains(line, "dnat") {
			rules = append(rules, strings.TrimSpace(line))
		}
	}
	return rules
}

func (h home) wantForwards(count int) {
	h.t.Helper()
	if rules := h.forwards(); len(rules) != count {
		h.t.Fatalf("the router has %d forwards, want %d: %q", len(rules), count, rules)
	}
}

// pasted returns the arguments of the command that a host printed under a heading.
func pasted(t *testing.T, host *testkit.Process, heading string) []string {
	t.Helper()
	host.AwaitStderr("Spectators")
	_, rest, found := strings.Cut(host.Stderr(), heading+"\n    duel ")
	if !found {
		t.Fatalf("no command under %q in:\n%s", heading, host.Stderr())
	}
	command, _, _ := strings.Cut(rest, "\n")
	return append(strings.Fields(strings.ReplaceAll(command, `"`, "")), "--ui", "json")
}

// play takes two players who have just met through a short game, and sees both exit.
func play(t *testing.T, game string, host, guest *testkit.Process) {
	t.Helper()
	start := host.Expect("start")
	guest.Expect("start")
	finish(t, game, start, host, guest)
}

// finish is play from the host's start event on.
func finish(t *testing.T, game string, start testkit.Event, host, guest *testkit.Process) {
	t.Helper()
	fields := []string{"result", "reason", "fen"}
	reason := "top-out"
	if game == "xiangqi" {
		red, black := host, guest
		if start.Text("side") == "black" {
			red, black = guest, host
		}
		exchangeMoves(red, black)
		black.Send("resign")
		reason = "resignation"
	} else {
		guest.Send(strings.Fields(strings.Repeat("drop ", 30))...)
		fields = []string{"winner", "ticks", "host", "guest"}
	}
	ours := host.Want("end", "reason", reason)
	theirs := guest.Want("end", "reason", reason)
	for _, field := range fields {
		if ours[field] == nil || fmt.Sprint(ours[field]) != fmt.Sprint(theirs[field]) {
			t.Errorf("the ends disagree on %s: %v and %v", field, ours, theirs)
		}
	}
	if host.Wait() != 0 || guest.Wait() != 0 {
		t.Errorf("a player failed:\n%s\n%s", host.Stderr(), guest.Stderr())
	}
}

func exchangeMoves(red, black *testkit.Process) {
	red.Send("h2e2")
	black.Want("move", "move", "h2e2")
	black.Send("h9g7")
	red.Want("move", "move", "h2e2")
	red.Want("move", "move", "h9g7")
}
