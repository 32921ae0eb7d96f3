// Package invitation is how a friend gets into a game: what a host tells, and what a guest pastes.
package invitation

import (
	"encoding/hex"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/net/address"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/text/i18n"
)

// datagramScheme opens the link of a game that no browser can join.
const datagramScheme = "duel"

// Invitation is what a player tells their friends, whether the game is at their own machine or on a hub.
type Invitation struct {
	Protocol transport.Protocol
	// Guests is how many players the code admits. Zero means one.
	Guests int
	// Code is empty for an open game, and on a hub for a player who has none to give.
	Code, WatchCode secure.Code

	// Hub and Room are set if the game is on a hub. The fields after them are then unused.
	Hub  hubapi.Address
	Room hubapi.Room

	// Bound is the address that the host listens on, with its real port.
	Bound netip.AddrPort
	// PagePort is the TCP port at which a game of datagrams serves its page, or zero if it has none.
	PagePort uint16
	// Addresses are those at which a friend may find the host, the likeliest first.
	Addresses []netip.Addr
	// Announced says that the game is made known on the local network.
	Announced bool
	// Outside, if it has a public address, puts that one first in places, commands and links.
	Outside Outside
	// Rendezvous is set if a friend anywhere can join by the code alone.
	Rendezvous Rendezvous
	// Overdue says that the host has waited long enough for a firewall to be suspected.
	Overdue bool
}

// Rendezvous is what a host should know of the outside servers through which it is found.
type Rendezvous struct {
	// Servers names the machines that help, and so see the players' addresses.
	Servers []string
	// Mailboxes is empty unless the host has chosen its own, which the guest must then name too.
	Mailboxes []string
	// Notice is an operator's word to its users.
	Notice i18n.Message
	// Err is set while no mailbox server can be reached.
	Err error
}

// Outside is what came of asking the router to let the internet in. It is zero if nobody asked.
type Outside struct {
	// Public is where a friend in another home finds the host.
	Public netip.AddrPort
	// PagePort is the public TCP port of the page of a game of datagrams, or zero if there is none.
	PagePort uint16
	// Err says why there is no public address.
	Err error
}

// asked reports whether the host wants guests from the internet.
func (o Outside) asked() bool { return o.Public.IsValid() || o.Err != nil }

// OnHub reports whether the game is in a hub's room.
func (i Invitation) OnHub() bool { return i.Hub != "" }

// byCodeAlone reports whether the code leads to the game from anywhere.
func (i Invitation) byCodeAlone() bool { return i.Code.Number() != "" }

// IsForInternet reports whether the invitation is for a friend in another home, who has no use for a private address.
func (i Invitation) IsForInternet() bool { return i.byCodeAlone() || i.Outside.Public.IsValid() }

// endpoints lists the public address, if there is one, and then the host's own.
func (i Invitation) endpoints() []netip.AddrPort {
	var all []netip.AddrPort
	if i.Outside.Public.IsValid() {
		all = append(all, i.Outside.Public)
	}
	for _, addr := range i.Addresses {
		if own := netip.AddrPortFrom(addr, i.Bound.Port()); own != i.Outside.Public {
			all = append(all, own)
		}
	}
	return all
}

// Places lists a host's addresses as a guest would type them, with the port if it is not the default.
func (i Invitation) Places() []string {
	places := []string{}
	for _, endpoint := range i.endpoints() {
		if endpoint.Port() == address.DefaultPort {
			places = append(places, endpoint.Addr().String())
		} else {
			places = append(places, endpoint.String())
		}
	}
	return places
}

func (i Invitation) code(role transport.Role) secure.Code {
	if role == transport.Spectator {
		return i.WatchCode
	}
	return i.Code
}

// Command is what a friend pastes into a shell to come in the role. It is empty if a hub has no code for that.
func (i Invitation) Command(role transport.Role) string {
	code := string(i.code(role))
	switch {
	case i.byCodeAlone() && len(i.Rendezvous.Mailboxes) > 0:
		return "duel join " + code + " --mailbox " + quoteURLs(i.Rendezvous.Mailboxes)
	case i.byCodeAlone(), i.Announced && code != "" && !i.IsForInternet():
		return "duel join " + code
	}
	return i.commandWithAddress(role)
}

// quoteURLs makes a list one word, in any shell. What a shell would expand even between double quotes is escaped.
func quoteURLs(urls []string) string {
	escape := strings.NewReplacer("$", "%24", "`", "%60", `"`, "%22", "'", "%27", `\`, "%5C", "!", "%21")
	list := escape.Replace(strings.Join(urls, ","))
	if plainWord.MatchString(list) {
		return list
	}
	return `"` + list + `"`
}

var plainWord = regexp.MustCompile(`^[\w:/.-]+$`)

// commandWithAddress names the host or the hub, and so needs no search.
func (i Invitation) commandWithAddress(role transport.Role) string {
	words := []string{"duel", i.Protocol.Game, "join"}
	if role == transport.Spectator {
		words[2] = "watch"
	}
	code := i.code(role)
	switch {
	case i.OnHub() && code == "":
		return ""
	case i.OnHub():
		words = append(words, "--hub", i.Hub.Quoted())
	case strings.Contains(i.Places()[0], "["): // Brackets are a pattern to zsh.
		words = append(words, `"`+i.Places()[0]+`"`)
	default:
		words = append(words, i.Places()[0])
	}
	if code != "" {
		words = append(words, "--code", string(code))
	}
	return strings.Join(words, " ")
}

// Link is the URL to show to a person. It is empty unless the friend's browser can reach the game.
func (i Invitation) Link(role transport.Role) string {
	switch {
	case !i.opensInBrowser() || i.byCodeAlone() && !i.Outside.Public.IsValid():
		return ""
	case i.Protocol.Datagrams && !i.OnHub():
		return i.pageLink(role)
	}
	return i.URL(role)
}

// pageLink leads to the page of a game of datagrams. It names the game, and the UDP port if that has another number,
// so that duel can join by it too.
func (i Invitation) pageLink(role transport.Role) string {
	game := i.endpoints()[0]
	page := netip.AddrPortFrom(game.Addr(), i.pagePort())
	link := url.URL{Scheme: "http", Host: page.String(), Path: "/" + i.Protocol.Game, Fragment: string(i.code(role))}
	if page.Port() != game.Port() {
		link.RawQuery = address.UDPQuery + strconv.Itoa(int(game.Port()))
	}
	return link.String()
}

// URL is the link for the role. It is empty if a hub has no code for that.
// The code is its fragment, which a browser keeps out of requests.
func (i Invitation) URL(role transport.Role) string {
	code := i.code(role)
	switch {
	case i.OnHub() && code == "":
		return ""
	case i.OnHub():
		return i.Hub.Link(hubapi.RouteJoin, code)
	}
	link := url.URL{Scheme: "http", Host: i.endpoints()[0].String(), Path: "/", Fragment: string(code)}
	if i.Protocol.Datagrams {
		link.Scheme = datagramScheme
	}
	return link.String()
}

// SeatURL is the link that gives a browser the seat back, at an address where it has nothing stored.
// Whoever has it can play in the guest's place.
func (i Invitation) SeatURL(seat transport.Token) string {
	link, code, _ := strings.Cut(i.URL(transport.Player), "#")
	return link + "#" + code + "&seat=" + hex.EncodeToString(seat[:])
}

// pagePort is the TCP port that goes with the first address of a game of datagrams, or zero if none does.
func (i Invitation) pagePort() uint16 {
	if i.Outside.Public.IsValid() {
		return i.Outside.PagePort
	}
	return i.PagePort
}

// opensInBrowser reports whether the game has a page at its first address.
func (i Invitation) opensInBrowser() bool {
	return !i.Protocol.Datagrams || i.OnHub() || i.pagePort() != 0
}

// Carrier is "TCP" or "UDP".
func (i Invitation) Carrier() string {
	if i.Protocol.Datagrams {
		return "UDP"
	}
	return "TCP"
}

// isForGroup reports whether the code admits more than one friend.
func (i Invitation) isForGroup() bool { return i.Guests > 1 || len(i.Room.Players) > 0 }

// Heading says what the host is waiting for.
func (i Invitation) Heading(lang i18n.Lang) string {
	key := "lobby.hosting"
	switch {
	case !i.OnHub() && i.isForGroup():
		key = "groups.hosting"
	case !i.OnHub():
		key = "invite.hosting"
	case i.Room.Rated:
		key = "lobby.seeking"
	case i.Room.Listed:
		key = "lobby.challenging"
	case i.isForGroup():
		key = "groups.hosting_on_hub"
	}
	return lang.T(key, "title", lang.T("link.game."+i.Protocol.Game), "hub", i.Hub)
}

// overIPv6 is the invitation to the host's public IPv6 address, if it has one.
func (i Invitation) overIPv6() (Invitation, bool) {
	n := slices.IndexFunc(i.Addresses, func(addr netip.Addr) bool {
		return addr.Is6() && addr.IsGlobalUnicast() && !addr.IsPrivate()
	})
	if n < 0 {
		return i, false
	}
	i.Addresses = i.Addresses[n : n+1]
	i.Outside = Outside{}
	return i, true
}

// Listening holds the fields of a line interface's listening event.
func (i Invitation) Listening() map[string]any {
	fields := map[string]any{
		"addr": i.Bound.String(), "code": i.Code, "watch_code": i.WatchCode, "url": i.URL(transport.Player),
	}
	if link := i.Link(transport.Player); i.Protocol.Datagrams && link != "" {
		fields["link"] = link
	}
	if i.OnHub() {
		fields["addr"] = i.Hub.HostPort()
		fields["hub"] = i.Hub
		fields["room"] = i.Room.ID
	}
	return fields
}
