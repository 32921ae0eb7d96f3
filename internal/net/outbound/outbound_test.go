package outbound

import (
	"net"
	"runtime"
	"strings"
	"testing"
)

func listen(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}

func TestASilentProxyLeavesTimeToGoDirect(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not take 0.0.0.0 for this machine")
	}
	silent := "http://" + listen(t)
	t.Setenv("HTTPS_PROXY", silent)
	t.Setenv("https_proxy", silent)
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")
	server := listen(t)
	// This is loopback under another name, since loopback itself never goes through a proxy.
	conn, err := TCP(t.Context(), strings.Replace(server, "127.0.0.1", "0.0.0.0", 1))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if got := conn.RemoteAddr().String(); got != server {
		t.Errorf("connected to %s, want %s", got, server)
	}
}
