package hub

import (
	"crypto/x509"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
	"github.com/duel/duel/internal/testkit/pebble"
)

const (
	domain = "hub.example.org"
	here   = "127.0.0.1"
	month  = 30 * 24 * time.Hour
)

// server is a machine with nothing but loopback, and an authority on it.
type server struct {
	*netns.Machine
	t         *testing.T
	authority *pebble.Authority
	home      string
}

func newServer(t *testing.T, resolvesTo string, lifetime time.Duration) server {
	t.Parallel()
	machine := netns.New(t)
	return server{machine, t, pebble.Start(t, machine, resolvesTo, lifetime), t.TempDir()}
}

func (s server) start(args ...string) *testkit.Process {
	args = append([]string{"--domain", domain, "--acme-directory", pebble.Directory}, args...)
	cmd := s.Enter(testkit.HubCommand(s.t, s.home, args...))
	cmd.Env = append(cmd.Env, s.authority.Trust)
	return testkit.StartCommand(s.t, cmd)
}

func (s server) get(url string) http.Response {
	s.t.Helper()
	response, err := pebble.Client(s.Machine, here, s.authority.Roots).Get(url)
	check(s.t, err)
	check(s.t, response.Body.Close())
	return *response
}

// certificate is the one that the hub shows, which has been verified.
func (s server) certificate() *x509.Certificate {
	s.t.Helper()
	return s.get("https://" + domain).TLS.PeerCertificates[0]
}

func (s server) occupy(port string) {
	var listener net.Listener
	var err error
	s.Do(func() { listener, err = net.Listen("tcp", port) })
	check(s.t, err)
	s.t.Cleanup(func() { listener.Close() })
}

func TestADomainGetsACertificateAndKeepsItAcrossRestarts(t *testing.T) {
	s := newServer(t, here, month)
	hub := s.start("--acme-email", "ann@example.org")
	hub.Want("listening", "url", "https://"+domain)
	hub.AwaitStderr("--mailbox wss://hub.example.org/v1 --relay wss://hub.example.org/relay --stun hub.example.org:443")
	first := s.certificate()
	if to := s.get("http://other.example.org/join?a=b").Header.Get("Location"); to != "https://"+domain+"/join?a=b" {
		t.Errorf("port 80 leads to %q", to)
	}
	kept := 0
	check(t, filepath.Walk(filepath.Join(s.home, "certificates"), func(path string, file fs.FileInfo, err error) error {
		if err == nil && file.Mode().Perm()&0o077 != 0 {
			t.Errorf("others can read %s: %v", path, file.Mode())
		}
		kept++
		return err
	}))
	if kept != 4 {
		t.Errorf("%d folders and files are kept, and not two of each", kept)
	}

	hub.Signal(os.Interrupt)
	hub.WantExit(0)
	s.authority.Kill()
	s.start().Expect("listening")
	if !s.certificate().Equal(first) {
		t.Error("a restart changed the certificate")
	}
}

func TestADamagedCertificateIsReplaced(t *testing.T) {
	s := newServer(t, here, month)
	testkit.WriteFile(t, s.home, "certificates/127.0.0.1_14000/"+domain+".pem", "half a fi")
	s.start().Expect("listening")
	s.certificate()
}

func TestACertificateIsRenewedAndAFailureToRenewIsLogged(t *testing.T) {
	s := newServer(t, here, 24*time.Second)
	hub := s.start()
	hub.Expect("listening")
	first := s.certificate()
	eventually(t, "a new certificate", func() bool { return !s.certificate().Equal(first) })
	s.authority.Kill()
	hub.AwaitStderr("cannot be reached")
	s.certificate()
}

func TestADomainNeedsOnlyOneOfTheTwoPorts(t *testing.T) {
	t.Parallel()
	t.Run("443", func(t *testing.T) {
		s := newServer(t, here, month)
		s.occupy(":80")
		hub := s.start()
		hub.Expect("listening")
		hub.AwaitStderr("port 80 is not available")
		s.certificate()
	})
	t.Run("80", func(t *testing.T) {
		s := newServer(t, here, month)
		s.start("--listen", "8443").Want("listening", "url", "https://"+domain+":8443")
		s.get("https://" + domain + ":8443")
	})
	t.Run("80 after 443 has failed", func(t *testing.T) {
		s := newServer(t, here, month)
		s.Nft("table inet f { chain input { type filter hook input priority 0; tcp dport 443 reject; }; }")
		s.start().Expect("listening")
	})
}

func TestAFailureToGetACertificateNamesItsCause(t *testing.T) {
	t.Parallel()
	t.Run("a busy port", func(t *testing.T) {
		s := newServer(t, here, month)
		s.occupy(":443")
		s.start().WantExit(1, "another program has port 443")
	})
	t.Run("no DNS record", func(t *testing.T) {
		newServer(t, "", month).start().WantExit(1, domain, "DNS")
	})
	t.Run("another machine's address", func(t *testing.T) {
		newServer(t, "127.0.0.2", month).start("--listen", here).WantExit(1, "did not reach this hub", "port 443 or 80")
	})
	t.Run("a refusal", func(t *testing.T) {
		newServer(t, here, month).start("--acme-email", "nobody").WantExit(1, "refuses", "--acme-email")
	})
	t.Run("no authority", func(t *testing.T) {
		s := newServer(t, here, month)
		s.authority.Kill()
		s.start().WantExit(1, "cannot be reached", "connection refused")

		service := s.start("--service")
		service.AwaitStderr("retry_in")
		service.Signal(os.Interrupt)
		service.WantExit(0)
		if strings.Contains(service.Stdout(), "listening") {
			t.Error("the hub said that it was open, without a certificate")
		}
	})
}

func TestWrongUseOfDomainIsExplained(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--domain https://hub.example.org":                             "only a public name",
		"--domain ../hub.example.org":                                  "only a public name",
		"--domain 192.0.2.1":                                           "only a public name",
		"--domain localhost":                                           "only a public name",
		"--domain hub.example.org --tls-cert a --tls-key b":            "leave out --tls-cert",
		"--domain hub.example.org --url http://hub.example.org":        "does not match",
		"--domain hub.example.org --acme-directory http://127.0.0.1:1": "https://",
	} {
		// Should a check fail, these keep the hub from reaching out.
		local := "--listen 127.0.0.1:0 --http-listen none --acme-directory https://127.0.0.1:1 "
		testkit.WantText(t, testkit.Operate(t, t.TempDir(), 2, strings.Fields(local+flags)...).Stderr(), want)
	}
}
