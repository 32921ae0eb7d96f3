package meet

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"testing"

	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
)

// impostor answers every knock with a refusal in the clear.
func impostor(t *testing.T, reason string) netip.AddrPort {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	go link.ReadDatagrams(socket, func(from netip.AddrPort, knock []byte) {
		_, _ = socket.WriteToUDPAddrPort(slices.Concat([]byte{5}, knock[1:5], []byte(`{"reason":"`+reason+`"}`)), from)
	})
	return socket.LocalAddr().(*net.UDPAddr).AddrPort()
}

func TestOnlyAHostThatHasTheCodeEndsASearch(t *testing.T) {
	const code = "K7Q-M2X-PD4"
	protocol := link.Protocol{Game: string(lan.Tetris), Versions: []int{1}}
	host, err := link.ListenUDP("127.0.0.1:0", link.NewDoor(link.DoorConfig{Protocol: protocol, Code: code}))
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	tries := attempts{finder: finder{guest: Guest{Code: code, Quiet: true}, play: func(ctx context.Context, _ string, g Guest) error {
		joined, err := Dial(ctx, User{}, g, protocol, link.DialUDP)
		if err == nil {
			t.Cleanup(joined.Conn.Close)
		}
		return err
	}}}
	settles := func(addr netip.AddrPort) bool {
		return tries.nearby(t.Context(), lan.Found{Notice: lan.Notice{Kind: lan.Tetris}, Addr: addr}, false)
	}

	for _, reason := range []string{"full", "crowded", "watch-code", "seat-code", "another-match", "unheard-of", ""} {
		if settles(impostor(t, reason)) {
			t.Errorf("a forged %q ends the search", reason)
		}
	}
	if !settles(host.Invite.Bound) || tries.err != nil {
		t.Fatalf("the guest is not let in: %v", tries.err)
	}
	if !settles(host.Invite.Bound) || !errors.Is(tries.err, link.ErrFull) {
		t.Errorf("a second guest gets %v, or goes on looking", tries.err)
	}
}
