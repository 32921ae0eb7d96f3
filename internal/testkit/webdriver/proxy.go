package webdriver

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

// serve runs a proxy until the test ends, and returns its address.
func serve(t testing.TB, proxy http.Handler) string {
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// newProxy makes a browser's only way out, which leads to loopback alone.
func newProxy() http.Handler {
	forward := &httputil.ReverseProxy{
		Rewrite:       toNamedHost,
		Transport:     &http.Transport{DialContext: dialLoopback, DisableKeepAlives: true, DisableCompression: true},
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0),
		ErrorHandler:  func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			tunnel(w, r)
		} else {
			forward.ServeHTTP(w, r)
		}
	})
}

// toNamedHost also covers WebKit's WebSockets, which come as plain requests and not through a tunnel.
func toNamedHost(r *httputil.ProxyRequest) {
	r.Out.URL.Scheme = "http"
	r.Out.URL.Host = r.In.Host
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	if host != testkit.InsecureHost && host != "127.0.0.1" {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort("127.0.0.1", port))
}

// tunnel carries a WebSocket.
func tunnel(w http.ResponseWriter, r *http.Request) {
	server, err := dialLoopback(r.Context(), "tcp", r.Host)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer browser.Close()
	_, _ = io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, buffered)
		server.Close()
	}()
	_, _ = io.Copy(browser, server)
}
