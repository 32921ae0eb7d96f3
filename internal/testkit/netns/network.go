package netns

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// Network is an Ethernet switch. Its ports are macvlan devices on one cable, in a namespace of its own.
// A bridge would do as well, but writes a dozen lines to the kernel's log for each port.
type Network struct{ owner *Machine }

// NewNetwork makes a switch with nothing plugged in.
func NewNetwork(t testing.TB) *Network {
	t.Helper()
	owner := New(t)
	owner.IP("link add name switch type veth peer name unused", "link set unused up", "link set switch up")
	return &Network{owner}
}

// Machine makes a machine whose eth0 is on the network, with addresses such as "10.0.0.2/24". It has no default route.
func (n *Network) Machine(addresses ...string) *Machine {
	n.owner.t.Helper()
	m := New(n.owner.t)
	n.Plug(m, addresses...)
	return m
}

// Plug connects a machine to the network, and returns the name of its new interface: eth0, then eth1, and so on.
func (n *Network) Plug(m *Machine, addresses ...string) string {
	m.t.Helper()
	device := m.nextPort()
	n.owner.IP(fmt.Sprintf("link add link switch name %s netns %s type macvlan mode bridge", device, m.name))
	var commands []string
	for _, address := range addresses {
		commands = append(commands, fmt.Sprintf("address add %s dev %s", address, device))
	}
	m.IP(append(commands, "link set "+device+" up")...)

	// The kernel may take a second to notice the cable, and drops packets until it has.
	if !testkit.Eventually(func() bool { return m.running(device) }) {
		m.t.Fatalf("%s did not come up:\n%s", device, m.Run("ip", "link"))
	}
	return device
}

func (m *Machine) nextPort() string {
	m.ports++
	return fmt.Sprintf("eth%d", m.ports-1)
}

func (m *Machine) running(device string) (running bool) {
	m.Do(func() {
		found, err := net.InterfaceByName(device)
		running = err == nil && found.Flags&net.FlagRunning != 0
	})
	return running
}

// Gateway gives the machine a default route.
func (m *Machine) Gateway(address string) {
	m.t.Helper()
	m.IP("route add default via " + address)
}

// Masquerade makes the machine a home router, which hides all that it forwards behind the address of one interface.
func (m *Machine) Masquerade(outside string) {
	m.t.Helper()
	m.Set("net/ipv4/ip_forward", "1")
	m.Nft(strings.Join([]string{
		"add table ip home",
		"add chain ip home postrouting { type nat hook postrouting priority srcnat; }",
		fmt.Sprintf("add rule ip home postrouting oifname %q masquerade", outside),
	}, "\n"))
}
