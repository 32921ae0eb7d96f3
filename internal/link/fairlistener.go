package link

import (
	"net"
	"net/netip"
	"sync"
)

// Connections beyond these are closed at once, so that one address cannot use up the host.
const (
	maxConnections           = 900
	maxConnectionsPerAddress = 128
)

// fairListener counts open connections, WebSockets too.
type fairListener struct {
	net.Listener

	mu    sync.Mutex
	total int
	open  map[netip.Prefix]int
}

func newFairListener(listener net.Listener) *fairListener {
	return &fairListener{Listener: listener, open: map[netip.Prefix]int{}}
}

func (l *fairListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		from := household(conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr())
		if l.take(from) {
			return &countedConn{Conn: conn, release: sync.OnceFunc(func() { l.give(from) })}, nil
		}
		_ = conn.Close()
	}
}

func (l *fairListener) take(from netip.Prefix) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total >= maxConnections || l.open[from] >= maxConnectionsPerAddress {
		return false
	}
	l.total++
	l.open[from]++
	return true
}

func (l *fairListener) give(from netip.Prefix) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total--
	if l.open[from]--; l.open[from] == 0 {
		delete(l.open, from)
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
