// Package outbound connects to an outside server, through the proxy that HTTPS_PROXY names if there is one.
// It starts no goroutine.
package outbound

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/coder/websocket"
	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"
)

// dialTimeout leaves a slow network time, and gives a fresh attempt its turn after an outage.
const dialTimeout = 5 * time.Second

// An idle connection is probed often enough to keep a router's mapping, and to notice when that is gone.
var dialer = net.Dialer{
	Timeout:         dialTimeout,
	KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 15 * time.Second, Interval: 2 * time.Second, Count: 3},
}

// NewBackOff spaces the tries at a server that keeps failing, up to the longest pause.
func NewBackOff(longest time.Duration) *backoff.ExponentialBackOff {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 300 * time.Millisecond
	pauses.MaxInterval = longest
	return pauses
}

// TCP connects to HOST:PORT. If the proxy is silent, or refuses as many do for any port but 443, it tries without.
func TCP(ctx context.Context, server string) (net.Conn, error) {
	via, err := httpproxy.FromEnvironment().ProxyFunc()(&url.URL{Scheme: "https", Host: server})
	if err != nil || via == nil {
		return dialer.DialContext(ctx, "tcp", server)
	}
	conn, proxyErr := throughProxy(ctx, via, server)
	if proxyErr == nil {
		return conn, nil
	}
	conn, err = dialer.DialContext(ctx, "tcp", server)
	if err != nil {
		return nil, fmt.Errorf("proxy %s: %w", via.Host, proxyErr)
	}
	return conn, nil
}

// WebSocket connects to a ws:// or wss:// address. It follows no redirect.
func WebSocket(ctx context.Context, server string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout)
	defer cancel()
	client := &http.Client{
		Transport: &http.Transport{
			DisableKeepAlives: true,
			// The transport's own context outlives the request, so it would leave the dial running.
			DialContext: func(_ context.Context, _, addr string) (net.Conn, error) { return TCP(ctx, addr) },
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	options := &websocket.DialOptions{HTTPClient: client}
	conn, _, err := websocket.Dial(ctx, server, options) //nolint:bodyclose // Dial closes it.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // The rest only repeats the address.
	}
	return conn, err
}

func throughProxy(ctx context.Context, via *url.URL, server string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	switch via.Scheme {
	case "http":
		return connect(ctx, &dialer, via, cmp.Or(via.Port(), "80"), server)
	case "https":
		return connect(ctx, &tls.Dialer{NetDialer: &dialer}, via, cmp.Or(via.Port(), "443"), server)
	}
	socks, err := proxy.FromURL(via, &dialer)
	if err != nil {
		return nil, err
	}
	return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", server)
}

// connect asks an HTTP proxy for a tunnel. net/http does so only for its own requests.
func connect(ctx context.Context, d proxy.ContextDialer, via *url.URL, port, server string) (net.Conn, error) {
	conn, err := d.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), port))
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	err = requestTunnel(conn, via.User, server)
	keep()
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func requestTunnel(conn net.Conn, user *url.Userinfo, server string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: server}, Host: server}
	if user != nil {
		password, _ := user.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		request.Header = http.Header{"Proxy-Authorization": {"Basic " + basic}}
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// Our side speaks first on every tunnel, so the buffer swallows nothing.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // The body is the tunnel.
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
