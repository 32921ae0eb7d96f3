package link

import (
	"net"
	"net/netip"
	"sync"

	"github.com/duel/duel/internal/limit"
)

// Connections beyond these are closed at once, so that one address cannot use up the host.
const (
	maxConnections           = 900
	maxConnectionsPerAddress = 128
)

// fairListener counts open connections, WebSockets too.
type fairListener struct {
	net.Listener
	open *limit.Counter[netip.Prefix]
}

func newFairListener(listener net.Listener) *fairListener {
	return &fairListener{Listener: listener, open: &limit.Counter[netip.Prefix]{Each: maxConnectionsPerAddress, All: maxConnections}}
}

func (l *fairListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		from := limit.Household(conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr())
		if l.open.Take(from) {
			return &countedConn{Conn: conn, release: sync.OnceFunc(func() { l.open.Give(from) })}, nil
		}
		_ = conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
