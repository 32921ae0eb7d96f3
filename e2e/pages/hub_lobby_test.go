package pages

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

// behindProxy serves the hub under a path prefix, and nothing outside that.
func behindProxy(t *testing.T, hub *testkit.Hub) string {
	t.Helper()
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: hub.Addr})
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewServer(http.StripPrefix("/club/games", proxy))
	t.Cleanup(server.Close)
	return server.URL + "/club/games/"
}

func TestTheLobbyUnderAPrefixKeepsItselfCurrent(t *testing.T) {
	hub := testkit.StartHub(t, "--name", "Riverside Secondary School Club")
	address := behindProxy(t, hub)

	phone := browser.Phone
	phone.Language, phone.Dark = "vi", true
	guest := browser.Open(t, address, phone)
	guest.WaitText("h1", "Riverside Secondary School Club")
	guest.Until(`(title => title.scrollHeight <= title.clientHeight)(document.querySelector("h1"))`)
	guest.WaitText(".challenges", "Chưa có ai đang chờ")

	host := browser.Open(t, address+"a/mistyped/address", browser.Laptop)
	host.Click("[name=challenge]")
	host.WaitText(".toast", "Type a name first")
	if browser.Eval[bool](host, `fetch("api/lobby").then(r => r.json()).then(lobby => "you" in lobby)`) {
		t.Error("the hub knows someone who has only looked")
	}
	host.Press(hostileName)
	expect(t, "the clocks", host.Texts("label:has([name=clock])"), append(hubapi.PairedTimes(), "∞")...)
	host.Wait("[name=clock][value='" + hubapi.PairedTime + "']:checked")
	host.Click("[name=clock][value='5+3']")
	host.Click("[name=challenge]")
	host.WaitText(".sheet h2", "Your challenge is in the lobby")

	guest.WaitText(".challenges li", "5+3")
	expect(t, "the challenger", guest.Texts(".challenges bdi"), hostileName)
	audit(t, guest, "the lobby")
	guest.Fill("[name=name]", "Quang")
	guest.Click("[name=take]")
	red, black := host, guest
	if playsRed(guest) {
		red, black = guest, host
	}
	move(red, "h2e2")
	move(black, "h9g7")
	waitPlies(red, 2)
	expect(t, "the players", guest.Texts(".name"), hostileName, "Quang")

	// The emblem leads to the lobby without leaving the game, and the lobby leads back.
	host.Click("h1 a")
	host.WaitText(".yours", "Quang")
	guest.Wait("[name=claim]:disabled")
	host.Click(".yours a.primary")
	guest.WaitGone("[name=claim]")
	host.Click("[name=resign]")
	host.Click("dialog .primary")
	host.Click(".panel a")
	host.Wait(".challenges")

	host.Fill("[name=code]", "aaa bbb ccc")
	host.Press(kb.Enter)
	host.WaitText(".alert", "No room on this hub has that code")
	host.Click("main > a")
	host.Wait(".challenges")

	guest.Go(address)
	testkit.Operate(t, hub.Home, 0, "ban", "Quang")
	guest.WaitText(".card-page .alert", "bị cấm")

	hub.Kill()
	host.WaitText(".toast", "Reconnecting")
	host.Click("[name=invite]")
	host.WaitText(".toast", "does not answer")
	hub.Restart(t)
	host.WaitGone(".stale")
}

func TestAPrivateRoomOpensOnlyToItsLinkAndOnAClick(t *testing.T) {
	hub := testkit.StartHub(t)
	host := arrive(t, front(hub), browser.Laptop, "Mei")
	host.Click("[name=invite]")
	host.Wait(".qr")
	link := host.Texts(".copy-field code")[0]
	room := browser.Eval[string](host, "location.href")
	if want := front(hub) + "join#" + host.Texts(".code")[0]; link != want {
		t.Fatalf("the link is %s, want %s", link, want)
	}

	// Plain HTTP has no clipboard object, and the button must copy all the same.
	browser.Eval[bool](host, `addEventListener("copy", () => window.copied = String(getSelection())), true`)
	host.Click(".copy-field button")
	host.Until(`!navigator.clipboard && window.copied === "` + link + `"`)

	stranger := browser.Open(t, strings.TrimSuffix(room, "/"), browser.Phone)
	stranger.WaitText(".alert", "This room is private")
	stranger.Go(link)
	stranger.WaitText("[name=join]", "Take the seat")
	audit(t, stranger, "the invitation")

	// The stranger has seen the invitation, and the seat is still free for the friend.
	friend := browser.Open(t, link+").", browser.Phone)
	friend.WaitText(".summary", "Mei")
	friend.Fill("[name=name]", "Quang")
	friend.Press(kb.Enter)
	friend.Click("[name=me]")
	move(friend, "h2e2")
	waitPlies(host, 1)

	stranger.Fill("[name=name]", "Late")
	stranger.Click("[name=join]")
	stranger.WaitText(".alert", "There is no seat left")
	stranger.Reload()
	stranger.WaitText("h2", "This invitation has been used")
	expect(t, "a way to the seat", stranger.Texts("[name=join], .copy-field"))
	audit(t, stranger, "the used invitation")
	friend.Go(link)
	friend.WaitText("h2", "You have a seat in this room")
	friend.Click("a.primary")
	waitPlies(friend, 1)

	host.Click("[name=spectators]")
	host.Wait("dialog .qr")
	stranger.Go(host.Texts("dialog code")[0])
	stranger.WaitText("[name=join]", "Watch")
	stranger.Click("[name=join]")
	waitPlies(stranger, 1)
	expect(t, "a spectator's buttons", stranger.Texts(".actions button, [name=move], [name=spectators]"))

	// A hub that has lost its database refuses the sockets, and a page must not try for ever.
	hub.Kill()
	testkit.StartCommand(t, testkit.HubCommand(t, t.TempDir(), "--listen", hub.Addr)).Expect("listening")
	friend.WaitText(".alert", "That room has closed")
	stranger.WaitText(".alert", "That room has closed")
}
