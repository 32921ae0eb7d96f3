package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/duel/duel/internal/hub"
	"github.com/duel/duel/internal/hub/autotls"
	"github.com/duel/duel/internal/net/address"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/text/sanitize"
)

const (
	defaultIdle = time.Hour
	minIdle     = time.Second
	// maxLimit keeps a limit's arithmetic from overflowing.
	maxLimit = 100_000_000
)

// options are the flags of a hub that serves.
type options struct {
	config                        hub.Config
	listen, url, advertise, peer  string
	metricsListen                 string
	certFile, keyFile             string
	logFormat, logLevel           string
	noAnnounce, noBanner, service bool

	settings hubapi.SettingsChange

	// These are for --domain.
	acme         autotls.Config
	httpListen   string
	certificates *autotls.Manager
}

func (o *options) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	limits := &o.config.Limits
	flags.SortFlags = false
	flags.StringVar(&o.acme.Domain, "domain", "", "serve this public `NAME` over TLS, with a certificate that the hub "+
		"gets and renews; this accepts the authority's terms of service")
	flags.StringVar(&o.listen, "listen", "", "the `ADDR` to listen on, for TCP and UDP: an address, a port or both "+
		"(default: everywhere, port 10100 or the next free one; with --domain, port 443)")
	flags.StringVar(&o.config.Name, "name", "",
		"the hub's `NAME`, as players see it (default: the domain, or this machine's)")
	flags.StringVar(&o.url, "url", "",
		"the `URL` that players use, where a proxy or a router stands in front; it may have a path")
	flags.StringVar(&o.advertise, "advertise", "",
		"the `ADDR` at which players' UDP, and other hubs, reach this very machine")
	flags.StringVar(&o.peer, "peer-addr", "",
		"the `ADDR` at which other hubs reach this one, if not the advertised one")
	flags.StringVar(&o.acme.Directory, "acme-directory", autotls.LetsEncrypt,
		"the `URL` of the authority that gives --domain its certificate")
	flags.StringVar(&o.acme.Email, "acme-email", "", "the `ADDRESS` to which that authority may send notices")
	flags.StringVar(&o.acme.Dir, "cert-dir", "",
		"the `FOLDER` for --domain's keys (default: certificates, beside a SQLite database or among duel's files)")
	flags.StringVar(&o.httpListen, "http-listen", "",
		"the `ADDR` at which --domain redirects plain HTTP, or none (default: port 80, if it is free)")
	flags.StringVar(&o.certFile, "tls-cert", "",
		"a PEM `FILE` with the certificate and its chain; a renewed one is picked up")
	flags.StringVar(&o.keyFile, "tls-key", "", "a PEM `FILE` with the certificate's key")
	flags.Var(&o.config.Proxies, "trust-proxy",
		"believe X-Forwarded-For and X-Forwarded-Proto from these addresses or `NETWORKS`")
	flags.Var(&o.config.PlainAllowed, "allow-http",
		"serve these `NETWORKS`, or all, without TLS, though anyone on the path can then act as a player")
	flags.Var(&o.config.Monitors, "metrics-from", "show /metrics to these addresses or `NETWORKS`")
	flags.StringVar(&o.metricsListen, "metrics-listen", "",
		"also serve /metrics at this `ADDR`, such as 127.0.0.1:10190, which a proxy does not lead to")
	flags.DurationVar(&o.config.Idle, "idle", defaultIdle, "close a room after this `TIME` without a player")
	addSettingsFlags(cmd, &o.settings)

	*limits = hub.DefaultLimits
	flags.IntVar(&limits.Sockets, "max-connections", limits.Sockets,
		"`N` players and spectators connected from one address; for every limit, 0 is none")
	flags.IntVar(&limits.Rooms, "max-rooms", limits.Rooms, "`N` rooms waiting or in play, opened from one address")
	flags.IntVar(&limits.Requests, "max-requests", limits.Requests, "`N` requests a second from one address")
	flags.IntVar(&limits.Messages, "max-messages", limits.Messages, "`N` messages a second from one address")
	flags.IntVar(&limits.Guesses, "max-guesses", limits.Guesses, "`N` wrong codes a minute from one address")
	flags.IntVar(&limits.Total, "max-total-connections", limits.Total, "`N` connections from everyone together")
	flags.IntVar(&limits.Rendezvous.Connections, "max-relay-connections", limits.Rendezvous.Connections,
		"`N` connections to the mailbox and the relay from one address")
	flags.IntVar(&limits.Rendezvous.Total, "max-total-relay-connections", limits.Rendezvous.Total,
		"`N` connections to the mailbox and the relay from everyone together")
	flags.IntVar(&limits.Rendezvous.Rate, "max-relay-rate", limits.Rendezvous.Rate,
		"`N` kB a second from one such connection; an address gets 16 times that, and everyone together 256 times")

	flags.BoolVar(&o.config.NoMailbox, "no-mailbox", false, "do not serve as a mailbox for duel's --internet")
	flags.BoolVar(&o.config.NoRelay, "no-relay", false, "do not serve as a relay for duel's --internet")
	flags.BoolVar(&o.config.NoSTUN, "no-stun", false, "do not answer STUN on the UDP port")
	flags.BoolVar(&o.service, "service", false,
		"for a service manager: never move to another port, and keep trying if --domain gets no certificate")
	flags.BoolVar(&o.noAnnounce, "no-announce", false, "do not announce the hub on the local network")
	flags.BoolVar(&o.noBanner, "no-banner", false,
		"do not show the address and its QR code, so that standard error has only the log")
	flags.StringVar(&o.logFormat, "log-format", "",
		"the log's `FORMAT`: text or json (default: text on a terminal, else json)")
	flags.StringVar(&o.logLevel, "log-level", "info", "the least `LEVEL` to log: debug, info, warn or error")
	flags.BoolVar(&o.config.Profiling, "pprof", false,
		"serve Go's profiles under /debug/pprof/, to those who may read /metrics")
}

// check finds wrong usage before anything is opened, and completes the configuration as far as it can.
func (o *options) check() (err error) {
	if (o.certFile == "") != (o.keyFile == "") {
		return errors.New("--tls-cert and --tls-key go together: give both")
	}
	if o.config.Idle < minIdle {
		return errors.New("--idle is too short: give a time such as 30m")
	}
	if err := checkLimits(o.config.Limits); err != nil {
		return err
	}
	if o.url != "" {
		o.config.URL, err = hubapi.ParseAddress(o.url)
		if err != nil {
			return fmt.Errorf("--url: %w", err)
		}
	}
	if err := o.checkDomain(); err != nil {
		return err
	}
	if _, err := withPort(o.advertise, hubapi.DefaultPort); err != nil {
		return fmt.Errorf("--advertise: %w", err)
	}
	if _, err := withPort(o.peer, hubapi.DefaultPort); err != nil {
		return fmt.Errorf("--peer-addr: %w", err)
	}
	machine, _ := os.Hostname()
	o.config.Name = cmp.Or(sanitize.Name(o.config.Name), sanitize.Name(o.acme.Domain),
		sanitize.Name(machine), "duel-hub")
	o.config.Log, err = newLogger(o.logFormat, o.logLevel)
	return err
}

func checkLimits(limits hub.Limits) error {
	for flag, limit := range map[string]int{
		"--max-connections": limits.Sockets, "--max-rooms": limits.Rooms, "--max-requests": limits.Requests,
		"--max-messages": limits.Messages, "--max-guesses": limits.Guesses, "--max-total-connections": limits.Total,
		"--max-relay-connections": limits.Rendezvous.Connections, "--max-relay-rate": limits.Rendezvous.Rate,
		"--max-total-relay-connections": limits.Rendezvous.Total,
	} {
		if limit < 0 || limit > maxLimit {
			return fmt.Errorf("%s cannot be %d: give a number up to %d, or 0 for none", flag, limit, maxLimit)
		}
	}
	return nil
}

// withPort completes HOST[:PORT]. Nothing stays nothing.
func withPort(text string, bound uint16) (string, error) {
	if text == "" {
		return "", nil
	}
	host, port, err := address.Split(text)
	if err != nil {
		return "", err
	}
	if addr, _ := netip.ParseAddr(host); host == "" || addr.IsUnspecified() {
		return "", fmt.Errorf("nobody can reach a hub at %q: give one of this machine's addresses or names", text)
	}
	if port <= 0 {
		port = int(bound)
	}
	return net.JoinHostPort(host, strconv.Itoa(port)), nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func newLogger(format, levelName string) (*slog.Logger, error) {
	var level slog.Level
	if err := level.UnmarshalText([]byte(levelName)); err != nil {
		return nil, fmt.Errorf("there is no log level %q: choose one of debug, info, warn, error", levelName)
	}
	options := &slog.HandlerOptions{Level: level}
	switch {
	case format == "text", format == "" && isTerminal(os.Stderr):
		return slog.New(slog.NewTextHandler(os.Stderr, options)), nil
	case format == "json", format == "":
		return slog.New(slog.NewJSONHandler(os.Stderr, options)), nil
	}
	return nil, fmt.Errorf("there is no log format %q: choose text or json", format)
}
