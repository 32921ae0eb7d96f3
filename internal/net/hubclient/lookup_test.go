package hubclient

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// answerLoopback answers one DNS query on a stream: every name is 127.0.0.1.
func answerLoopback(conn net.Conn) {
	defer conn.Close()
	var length uint16
	_ = binary.Read(conn, binary.BigEndian, &length)
	query := make([]byte, length)
	_, _ = io.ReadFull(conn, query)
	var message dnsmessage.Message
	if message.Unpack(query) != nil {
		return
	}
	message.Response, message.Authoritative = true, true
	if question := message.Questions[0]; question.Type == dnsmessage.TypeA {
		message.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
			Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
		}}
	}
	answer, _ := message.Pack()
	_, _ = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(answer))), answer...))
}

func TestTheHubsNameIsLookedUpAgainAfterAFailure(t *testing.T) {
	usual := net.DefaultResolver
	t.Cleanup(func() { net.DefaultResolver = usual })
	backAt := sync.OnceValue(func() time.Time { return time.Now().Add(100 * time.Millisecond) })
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		if time.Now().Before(backAt()) {
			return nil, errors.New("the name server is down")
		}
		near, far := net.Pipe()
		go answerLoopback(far)
		return near, nil
	}}
	got := NewClient("http://hub.test", nil, "", "").lookUpUDP(t.Context(), ":10100")
	if want := netip.MustParseAddrPort("127.0.0.1:10100"); !slices.Equal(got, []netip.AddrPort{want}) {
		t.Errorf("got %v, want %v", got, want)
	}
}
