package address

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/text/i18n"
)

// maxHostAddresses bounds how many addresses of one name a guest calls.
const maxHostAddresses = 4

// Target is where a guest finds its host. It can be stored as JSON.
type Target struct {
	Host string `json:"host"`
	Port int    `json:"port"`
	// TLS is for a host behind a tunnel that was named by an https link.
	TLS bool `json:"tls,omitempty"`
	// Bind is the guest's own address or port, if it has chosen one.
	Bind string `json:"bind,omitempty"`
}

// ParseTarget reads HOST[:PORT], an invite link or a whole join command, with the code if it holds one.
func ParseTarget(text string) (Target, secure.Code, error) {
	address, codeText := splitCommand(Tidy(text))
	target := Target{Port: DefaultPort}
	if scheme, rest, isLink := strings.Cut(address, "://"); isLink {
		address = rest
		switch strings.ToLower(scheme) {
		case "http":
			target.Port = 80
		case "https":
			target.Port, target.TLS = 443, true
		}
	}
	if rest, fragment, found := strings.Cut(address, "#"); found {
		address = rest
		codeText, _ = url.PathUnescape(fragment)
	}
	address, path, _ := strings.Cut(address, "/")
	if _, udpPort, named := strings.Cut(path, "?"+UDPQuery); named {
		address = address[:max(strings.LastIndex(address, ":"), 0)] + ":" + udpPort
	}

	host, port, err := Split(strings.Replace(address, "%25", "%", 1))
	if err != nil || host == "" || port == 0 {
		return Target{}, "", badAddress(text)
	}
	target.Host = host
	if port != noPort {
		target.Port = port
	}
	if codeText == "" {
		return target, "", nil
	}
	code, err := secure.ParseCode(codeText)
	return target, code, err
}

// splitCommand finds the address and the code in what a host tells its friend to paste. Other text is all address.
func splitCommand(text string) (address, code string) {
	words := strings.Fields(strings.Replace(text, "--code=", "--code ", 1))
	if flag := slices.Index(words, "--code"); flag >= 0 {
		words, code = words[:flag], strings.Join(words[flag+1:], " ")
	}
	verb := slices.IndexFunc(words, func(word string) bool { return word == "join" || word == "watch" })
	if verb > 0 {
		words = words[verb+1:]
	}
	return closeUp(strings.Join(words, " ")), code
}

// String is HOST:PORT.
func (t Target) String() string { return net.JoinHostPort(t.Host, strconv.Itoa(t.Port)) }

// Destination is a target with its names looked up.
type Destination struct {
	Target
	Hosts []netip.AddrPort
	Local netip.AddrPort
}

// Resolve looks up the host's name, and checks the local address.
func (t Target) Resolve(ctx context.Context) (Destination, error) {
	local, err := ResolveLocal(ctx, t.Bind)
	if err != nil {
		return Destination{}, err
	}
	addrs, err := LookUp(ctx, t.Host)
	if err != nil {
		return Destination{}, err
	}
	if addrs[0].IsUnspecified() { // A host that listens everywhere reports this, and not every system can send to it.
		addrs = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	found := Destination{Target: t, Local: local}
	for _, addr := range addrs {
		if !local.Addr().IsValid() || local.Addr().Is4() == addr.Is4() {
			found.Hosts = append(found.Hosts, netip.AddrPortFrom(addr, uint16(t.Port)))
		}
	}
	if len(found.Hosts) == 0 {
		return Destination{}, i18n.Errorf("link.other_family", "host", t.Host, "addr", t.Bind)
	}
	found.Hosts = found.Hosts[:min(len(found.Hosts), maxHostAddresses)]
	return found, nil
}

// WithAnyLocalPort is for extra connections, while the chosen port is in use or still held by the system.
func (d Destination) WithAnyLocalPort() Destination {
	d.Local = netip.AddrPortFrom(d.Local.Addr(), 0)
	return d
}

// ResolveLocal reads a local address or port. It checks that the address is this machine's, which a failed dial would
// not tell.
func ResolveLocal(ctx context.Context, bind string) (netip.AddrPort, error) {
	host, port, err := splitLocalAddress(bind)
	var addr netip.Addr
	if err == nil && host != "" {
		var addrs []netip.Addr
		addrs, err = LookUp(ctx, host)
		if err != nil {
			return netip.AddrPort{}, err
		}
		addr = addrs[0]
		socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.AddrPortFrom(addr, 0)))
		if err != nil {
			return netip.AddrPort{}, BindError(bind, err)
		}
		_ = socket.Close()
	}
	return netip.AddrPortFrom(addr, uint16(max(port, 0))), err
}

// LookUp returns the addresses of a name, IPv4 first, or the address that the text is.
// A port is ignored.
func LookUp(ctx context.Context, text string) ([]netip.Addr, error) {
	host, _, err := Split(text)
	if err != nil || host == "" {
		return nil, badAddress(text)
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr.Unmap()}, nil
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	if failed, ok := errors.AsType[*net.DNSError](err); ok && !failed.IsNotFound {
		return nil, i18n.Errorf("link.lookup_failed", "host", host, "cause", failed.Err)
	}
	if len(addrs) == 0 {
		return nil, i18n.Errorf("link.unknown_name", "host", host)
	}
	for i := range addrs {
		addrs[i] = addrs[i].Unmap()
	}
	slices.SortFunc(addrs, netip.Addr.Compare)
	return slices.Compact(addrs), nil
}

// UDPQuery precedes the port in a link to a page whose game listens at another port's number.
const UDPQuery = "udp="
