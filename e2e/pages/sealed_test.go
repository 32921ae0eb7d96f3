package pages

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/testkit/netsim"
)

func storedToken(page *browser.Page) string {
	return browser.Eval[string](page,
		`JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith("duel.pass."))[1]).token`)
}

func TestAListenerLearnsNothingOfABrowsersMatch(t *testing.T) {
	host, listening := scriptedHost(t, t.TempDir(), "--name", "Mei-Ling", "--first", "guest")
	tap := newWiretap(t, listening.Text("addr"))
	code, watchCode := listening.Text("code"), listening.Text("watch_code")
	guest := browser.Open(t, inviteLink(tap.addr, "42-"+code), browser.Phone)
	takeSeat(guest, "Quang-Minh")
	move(guest, "h2e2")
	expectMove(t, host, "h2e2")
	host.Send("h9g7", "say from the host")
	say(guest, "from the guest")
	guest.WaitText(".chat .text", "from the host")
	guest.Reload()
	waitPlies(guest, 2)
	catchDownloads(guest)
	guest.Click("[title^=Download]")
	guest.Until(`/h2e2/.test(window.downloaded)`)

	spectator := browser.Open(t, inviteLink(tap.addr, ""), browser.Laptop)
	spectator.Fill("[name=code]", strings.ToLower(watchCode))
	spectator.Click("[name=join]")
	waitPlies(spectator, 2)

	heard, sockets := tap.recording()
	if sockets < 3 || !strings.Contains(heard, "POST /role") || !strings.Contains(heard, "xiangqi-page") {
		t.Fatalf("the wiretap missed the match: it had %d sockets", sockets)
	}
	token := storedToken(guest)
	rawToken, _ := hex.DecodeString(token)
	secrets := []string{token, string(rawToken), "Mei-Ling", "Quang-Minh", "h2e2", "h9g7", "from the", "cookie"}
	for _, code := range []string{code, watchCode} {
		secrets = append(secrets, code[4:], strings.ReplaceAll(code, "-", "")[2:])
	}
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(heard), strings.ToLower(secret)) {
			t.Errorf("a listener hears %q", secret)
		}
	}
}

func TestARepeatedOrAlteredFrameEndsTheSocketAndNotTheMatch(t *testing.T) {
	host, listening := scriptedHost(t, t.TempDir())
	tap := newWiretap(t, listening.Text("addr"))
	page := browser.Open(t, inviteLink(tap.addr, listening.Text("code")), browser.Laptop)
	takeSeat(page, "Quang")
	var said []string
	for name, with := range map[string]tamper{
		"repeated": func(message []byte) [][]byte { return [][]byte{message, message} },
		"altered": func(message []byte) [][]byte {
			message[len(message)/2] ^= 1
			return [][]byte{message}
		},
	} {
		for _, direction := range []string{toHost, toPage} {
			_, before := tap.recording()
			tap.tamperOnce(direction, with)
			line := name + " " + direction
			say(page, line)
			if !testkit.Eventually(func() bool { _, sockets := tap.recording(); return sockets > before }) {
				t.Fatalf("the socket outlived a frame %s", line)
			}
			host.Want("chat", "text", line)
			// The host's word arrives only over the new socket, whose handshake is then over.
			host.Send("say after " + line)
			page.WaitText(".chat .text", "after "+line)
			said = append(said, line, "after "+line)
			host.Want("chat", "text", "after "+line)
		}
	}
	page.WaitGone(".unsent")
	expect(t, "the chat", page.Texts(".chat .text"), said...)
}

func TestAWrongCodeIsRefusedAndAnOpenGameNeedsNone(t *testing.T) {
	_, listening := scriptedHost(t, t.TempDir(), "--code", "K7Q-M2X-PD4")
	page := browser.Open(t, inviteLink(listening.Text("addr"), "K7Q-M2X-PD5"), browser.Laptop)
	page.Click("[name=join]")
	page.WaitText(".entry-card .alert", "wrong code")

	host, listening := scriptedHost(t, t.TempDir(), "--open")
	page.Go(inviteLink(listening.Text("addr"), ""))
	takeSeat(page, "")
	host.Want("start", "opponent", "Guest")
	page.Reload()
	page.Wait("[name=chat]")
}

// resumeElsewhere resumes a killed host on another port, and gives the link that it shows.
func resumeElsewhere(t *testing.T, home string) (*testkit.Process, string) {
	t.Helper()
	host := testkit.StartCommand(t, testkit.Command(t, home, "resume", "--listen", "127.0.0.1:0", "--ui", "json"))
	link := regexp.MustCompile(`http://\S+&seat=\w+`)
	if !testkit.Eventually(func() bool { return link.MatchString(host.Stderr()) }) {
		t.Fatalf("duel resume shows no link: %s", host.Stderr())
	}
	return host, link.FindString(host.Stderr())
}

func TestAGuestFollowsAResumedHostToAnAddressThatItHasTold(t *testing.T) {
	home := t.TempDir()
	host, listening := scriptedHost(t, home, "--first", "guest")
	firstAddress, err := netsim.NewTCPRelay(listening.Text("addr"))
	if err != nil {
		t.Fatal(err)
	}
	defer firstAddress.Close()
	page := browser.Open(t, inviteLink(firstAddress.Addr(), listening.Text("code")), browser.Phone)
	takeSeat(page, "Quang")
	page.Wait(".my-turn")

	host.Kill()
	firstAddress.Blackout(true)
	page.WaitText(".status", "Reconnecting")
	drag(page, "h2e2")
	host = testkit.StartCommand(t, testkit.Command(t, home, "resume", "--ui", "json"))
	expectMove(t, host, "h2e2")
	_, port, _ := strings.Cut(listening.Text("addr"), ":")
	page.Until(fmt.Sprintf(`location.port === %q && location.hash === "#%s"`, port, listening.Text("code")))
	host.Send("h9g7")
	waitPlies(page, 2)
	page.Reload()
	page.Wait(".my-turn")
	page.WaitText(".bottom .name", "Quang")
}

func TestTheLinkOfAResumedHostSeatsItsGuestAndTheOldCodeDoesNot(t *testing.T) {
	home := t.TempDir()
	host, listening := scriptedHost(t, home, "--first", "guest")
	page := browser.Open(t, inviteLink(listening.Text("addr"), listening.Text("code")), browser.Phone)
	takeSeat(page, "Quang")
	move(page, "h2e2")
	expectMove(t, host, "h2e2")
	host.Kill()
	host, link := resumeElsewhere(t, home)
	page.WaitText(".panel .alert", "ask for their link")

	oldCode, _, _ := strings.Cut(link, "&")
	stranger := browser.Open(t, oldCode, browser.Laptop)
	stranger.Click("[name=join]")
	stranger.WaitText(".entry-card .alert", "full")

	page.Go(link)
	host.Send("h9g7")
	waitPlies(page, 2)
	page.WaitText(".bottom .name", "Quang")
	if shown := browser.Eval[string](page, "location.href"); shown != oldCode {
		t.Errorf("the address bar shows %s", shown)
	}
	page.Reload()
	page.Wait(".my-turn")

	// The link works in the form's field too, and in any browser.
	stranger.Fill("[name=code]", link)
	stranger.Click("[name=join]")
	stranger.Wait(".my-turn")
}
