package link

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/limit"
)

// FirewallHintAfter is how long a host waits in vain before it shows [Invite.FirewallHint].
const FirewallHintAfter = 30 * time.Second

// Invite is what a host tells its friends.
type Invite struct {
	Game string
	// Bound is the address that the host listens on, with its real port.
	Bound netip.AddrPort
	// Addresses are those at which a friend may find the host, the likeliest first. There is at least one.
	Addresses []netip.Addr
	// Code is empty for an open game.
	Code, WatchCode Code
	// Announced says that the game is made known on the local network.
	Announced bool
	// Outside, if it has a public address, puts that one first in places, commands and links.
	Outside Outside

	scheme string
	door   *Door
}

func newInvite(door *Door, scheme string, bound netip.AddrPort) Invite {
	invite := Invite{
		Game: door.config.Protocol.Game, Bound: unmapped(bound),
		Code: door.config.Code, WatchCode: door.config.WatchCode, scheme: scheme, door: door,
	}
	invite.Announced = door.config.Announce && !invite.Bound.Addr().IsLoopback()
	invite.Addresses = []netip.Addr{invite.Bound.Addr()}
	if invite.Bound.Addr().IsUnspecified() {
		invite.Addresses = OwnAddresses(invite.Bound.Addr().Is4())
	}
	return invite
}

// Places lists the addresses as a guest would type them, with the port if it is not the default.
func (i Invite) Places() []string {
	var places []string
	for _, endpoint := range i.endpoints() {
		if endpoint.Port() == DefaultPort {
			places = append(places, endpoint.Addr().String())
		} else {
			places = append(places, endpoint.String())
		}
	}
	return places
}

// Command is what a friend pastes into a shell to come in the role.
func (i Invite) Command(role Role) string {
	verb, code := "join", i.Code
	if role == Spectator {
		verb, code = "watch", i.WatchCode
	}
	place := i.Places()[0]
	if strings.Contains(place, "[") {
		place = `"` + place + `"` // Brackets are a pattern to zsh.
	}
	command := "duel " + i.Game + " " + verb + " " + place
	if code != "" {
		command += " --code " + string(code)
	}
	return command
}

// ShortCommand is what a friend on the same network types, or "" if the game is not announced there.
func (i Invite) ShortCommand() string {
	if !i.Announced {
		return ""
	}
	return strings.TrimSpace("duel join " + string(i.Code))
}

// HostName is the name of the player who invites.
func (i Invite) HostName() string { return i.door.config.Name }

// SeatIsFree reports whether the invitation to play still stands.
func (i Invite) SeatIsFree() bool { return i.door.Seat().IsZero() }

// URL is the invite link for the role. The code is its fragment, which a browser keeps out of requests.
func (i Invite) URL(role Role) string {
	link := url.URL{Scheme: i.scheme, Host: i.endpoints()[0].String(), Path: "/", Fragment: string(i.Code)}
	if role == Spectator {
		link.Fragment = string(i.WatchCode)
	}
	return link.String()
}

// ServesBrowsers reports whether the links open in a browser.
func (i Invite) ServesBrowsers() bool { return i.scheme == "http" }

// FirewallHint says what may be keeping the guest away.
func (i Invite) FirewallHint() i18n.Message {
	key := "link.firewall"
	if i.Outside.Public.IsValid() {
		key = "internet.firewall"
	}
	return i18n.Msg(key, "carrier", i.Carrier(), "port", i.Bound.Port())
}

// OwnAddresses lists the default routes' addresses, then those of the other working interfaces.
func OwnAddresses(onlyIPv4 bool) []netip.Addr {
	var addrs []netip.Addr
	add := func(addr netip.Addr) {
		if addr = addr.Unmap(); addr.IsGlobalUnicast() && (addr.Is4() || !onlyIPv4) && !slices.Contains(addrs, addr) {
			addrs = append(addrs, addr)
		}
	}
	// Connecting a UDP socket sends nothing, but picks a route. These two are reserved for documentation.
	for _, faraway := range []string{"203.0.113.1:9", "[2001:db8::1]:9"} {
		if socket, err := net.Dial("udp", faraway); err == nil {
			add(socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr())
			_ = socket.Close()
		}
	}
	routed := len(addrs)
	var linkLocal []netip.Addr
	for _, addr := range interfaceAddresses() {
		// An IPv6 interface has many temporary addresses, and one of each network is enough.
		if addr.Is4() || !slices.ContainsFunc(addrs, func(have netip.Addr) bool { return limit.Household(have) == limit.Household(addr) }) {
			add(addr)
		}
		if addr.Is4() && addr.IsLinkLocalUnicast() {
			linkLocal = append(linkLocal, addr) // Two machines on one cable have nothing else.
		}
	}
	slices.SortStableFunc(addrs[routed:], func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	if addrs = append(addrs, linkLocal...); len(addrs) == 0 {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return addrs
}

func interfaceAddresses() []netip.Addr {
	var addrs []netip.Addr
	interfaces, _ := net.Interfaces()
	for _, device := range interfaces {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		networks, _ := device.Addrs()
		for _, network := range networks {
			if prefix, err := netip.ParsePrefix(network.String()); err == nil {
				addrs = append(addrs, prefix.Addr().Unmap())
			}
		}
	}
	return addrs
}
