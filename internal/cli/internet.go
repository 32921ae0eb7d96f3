package cli

import (
	"context"
	"fmt"
	"net/netip"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/portmap"
	"github.com/duel/duel/internal/xiangqi/seat"
)

const internetUsage = "ask the router to let in a friend from another home"

// openPort asks the router for the invitation's port, and tells what came of it: once before it returns, and
// again from another goroutine if that changes. The caller must call closePort.
func (a *app) openPort(ctx context.Context, invite link.Invite, port uint16, tell func(link.Outside)) (closePort func()) {
	fmt.Fprintln(a.stderr, a.lang.T("internet.asking"))
	report := func(public netip.AddrPort, err error) {
		if err != nil {
			err = i18n.Errorf("internet.closed", "reason", err)
		}
		tell(link.Outside{Public: public, Err: err})
	}
	mapping, err := portmap.Open(ctx, portmap.Request{Carrier: invite.Carrier(), Local: invite.Bound, Port: port, Changed: report})
	if err != nil {
		if ctx.Err() == nil {
			report(netip.AddrPort{}, err)
		}
		return func() {}
	}
	report(mapping.Public, nil)
	return mapping.Close
}

// openSeatPort keeps a Xiangqi host's port open for as long as it listens, and not through a review that follows.
func (a *app) openSeatPort(ctx context.Context, s *seat.Seat, port uint16) (closePort func()) {
	invite, _ := s.Invite()
	closePort = a.openPort(ctx, invite, port, s.SetOutside)
	go func() {
		<-s.Ended()
		closePort()
	}()
	return closePort
}

// openWellPort completes a Tetris host's invitation, and prints it again if it changes before waiting ends.
func (a *app) openWellPort(waiting context.Context, invite *link.Invite) (closePort func()) {
	latest := *invite
	return a.openPort(waiting, latest, 0, func(outside link.Outside) {
		first := !latest.Outside.Asked()
		if latest.Outside = outside; first {
			invite.Outside = outside
		} else if waiting.Err() == nil {
			fmt.Fprint(a.stderr, a.inviteText(latest))
		}
	})
}

// otherWaysIn gives the commands that the public address has displaced, or can stand in for it.
func (a *app) otherWaysIn(invite link.Invite, indent string) []string {
	var lines []string
	add := func(label string, other link.Invite) {
		if other.Places()[0] != invite.Places()[0] {
			lines = append(lines, a.lang.T(label), indent+other.Command(link.Player))
		}
	}
	if invite.Outside.Asked() {
		if !invite.Announced { // Otherwise the code alone will do.
			add("internet.at_home", invite.AtHome())
		}
		if direct, ok := invite.OverIPv6(); ok {
			add("internet.ipv6", direct)
		}
	}
	return lines
}

// newInternetTopic is the gist of docs/internet.md, for those who have only the program.
func newInternetTopic() *cobra.Command {
	return &cobra.Command{
		Use:   "internet",
		Short: "How to play with a friend in another home",
		Long: `Two homes cannot reach each other until one router lets the other in.
Try these in order.

1. Ask the router. duel opens the port by UPnP or NAT-PMP, prints the command
   for your friend, and closes the port when it exits.
       duel xiangqi host --internet
   If no router answers, turn on UPnP in its settings, and turn off any VPN.
   If it still fails, swap roles: only the host's router matters.

2. Forward the port yourself. In the router's settings, forward port 10000
   (TCP for Xiangqi, UDP for Tetris) to this machine, and host as usual. Your
   friend joins the "WAN" or "Internet" address that the router shows. Behind
   two routers, do it in both. Behind carrier NAT, it cannot work.

3. Use IPv6, if you both have it. --internet prints that command too. The
   host's router may need a firewall rule for the port.

4. Share a VPN, such as Tailscale, ZeroTier or WireGuard. Host as usual, and
   give your friend the address that the VPN gave you.

5. Meet on a hub. Both of you connect outwards, so any network will do.
   Someone runs duel-hub on a machine that you can both reach.
       duel xiangqi host --hub https://hub.example.org`,
	}
}
