package pages

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/testkit/netsim"
)

func say(page *browser.Page, text string) {
	page.Fill("[name=chat]", text)
	page.Press(kb.Enter)
}

func TestAMoveMadeWhileTheHubIsDownWaitsThroughThePause(t *testing.T) {
	hub := testkit.StartHub(t)
	home := t.TempDir()
	duel := testkit.StartCommand(t, testkit.Command(t, home,
		"xiangqi", "host", "--hub", hub.Addr, "--first", "guest", "--time", "5+0", "--ui", "json"))
	link := testkit.FromAfar(duel.Expect("listening").Text("url"))
	page := browser.Open(t, link, browser.Laptop)
	takeSeat(page, "Quang")
	move(page, "h2e2")
	expectMove(t, duel, "h2e2")
	duel.Send("h9g7")
	page.Wait(".bottom .clock.running")

	hub.Kill()
	duel.Kill()
	page.WaitText(".status", "Reconnecting")
	expect(t, "clocks that run without the hub", page.Texts(".clock.running"))
	drag(page, "h0g2")
	say(page, "still here")
	page.WaitText(".unsent", "still here")

	// With the opponent away, the hub's first views are of a paused game.
	hub.Restart(t)
	page.WaitText(".status", "to resume")
	page.Reload()
	page.Wait(piece("red horse", "g2"))
	duel = testkit.StartCommand(t, testkit.Command(t, home, "resume", "--ui", "json"))
	expectMove(t, duel, "h0g2")
	duel.Want("chat", "text", "still here")
	page.WaitGone(".unsent")
}

func TestChatAndPremovesOutliveADroppedNetwork(t *testing.T) {
	host, listening := scriptedHost(t, t.TempDir())
	relay, err := netsim.NewTCPRelay(listening.Text("addr"))
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	page := browser.Open(t, inviteLink(relay.Addr(), listening.Text("code")), browser.Laptop)
	takeSeat(page, "Quang")
	page.Wait("[name=move]")

	relay.Blackout(true)
	host.Send("h2e2")
	expectMove(t, host, "h2e2")
	say(page, "just as it drops")
	page.WaitText(".status", "Reconnecting")
	drag(page, "h9g7")
	page.Wait(".premove[data-at=g7]")
	relay.Blackout(false)
	expectMove(t, host, "h9g7")
	waitPlies(page, 2)
	expect(t, "the chat", page.Texts(".chat .text"), "just as it drops")

	// A premove that the host had taken goes with the connection, and is made again.
	drag(page, "i9h9")
	say(page, "premoved")
	host.Want("chat", "text", "premoved")
	relay.Cut()
	page.Reload()
	host.Send("h0g2")
	expectMove(t, host, "h0g2")
	expectMove(t, host, "i9h9")

	// What comes too late is refused with a word.
	waitPlies(page, 4)
	host.Send("takeback")
	page.Wait("[name=accept]")
	relay.Blackout(true)
	page.WaitText(".status", "Reconnecting")
	page.Click("[name=accept]")
	host.Send("draw")
	host.Want("offer", "offer", "takeback")
	host.Want("offer", "offer", "draw")
	relay.Blackout(false)
	page.WaitText(".refusal-remark", "nothing was agreed")
	expect(t, "a result", page.Texts(".result"))
}

func TestABrowserGuestKeepsEveryGameAndTheScoreThroughACrash(t *testing.T) {
	home := t.TempDir()
	host, listening := scriptedHost(t, home, "--stay")
	page := browser.Open(t, inviteLink(listening.Text("addr"), listening.Text("code")), browser.Laptop)
	takeSeat(page, "Quang")
	host.Send("h2e2", "resign", "rematch")
	page.Click("[name=accept]")
	move(page, "b2e2")
	waitPlies(page, 1)
	host.Send("resign")
	page.WaitText(".bottom .score", "2")

	host.Kill()
	page.WaitText(".status", "Reconnecting")
	catchDownloads(page)
	page.Click("[title^=Download]")
	page.Until(`/Round "1".*h2e2.*Round "2".*b2e2/s.test(window.downloaded)`)

	host = testkit.StartCommand(t, testkit.Command(t, home, "resume", "--ui", "json", "--stay"))
	page.Click("[name=rematch]")
	host.Expect("offer")
	host.Send("accept")
	page.WaitGone(".result")
	page.Click("[name=leave]")
	page.WaitText("dialog", "ends the match for good, at 2-0")
}

func TestAGuestWhoLeftComesBackByTheSameLinkInTheSameTab(t *testing.T) {
	_, url := serve(t, t.TempDir(), "host", "--listen", "127.0.0.1:0", "--first", "host")
	host := browser.Open(t, url, browser.Laptop)
	host.Wait(".qr")
	guest := browser.Open(t, host.Texts(".invitation > .copy-field code")[0], browser.Phone)
	takeSeat(guest, "Quang")
	move(host, "h2e2")
	move(guest, "h9g7")
	waitPlies(guest, 2)

	for _, comeBack := range []func(){
		func() { browser.Eval[bool](guest, "location.assign(location.href), true") },
		func() { guest.Click("[name=rejoin]") },
	} {
		guest.Click("[name=leave]")
		guest.Click("dialog .primary")
		guest.Wait(".closed")
		expect(t, "who is away after one's own Leave", guest.Texts(".away"))
		host.WaitText(".result", "as soon as they come back")
		comeBack()
		host.Wait(".my-turn")
		guest.Wait("[name=resign]")
	}

	host.Click("[name=resign]")
	host.Click("dialog .primary")
	host.Click("[name=review]")
	host.WaitText("dialog", "ends your match with Quang")
}

func TestThePageOfAStoppedDuelSaysThatSettingsAreNotSaved(t *testing.T) {
	duel, url := serve(t, t.TempDir(), "play", "--level", "1")
	page := browser.Open(t, url, browser.Laptop)
	move(page, "h2e2")
	waitPlies(page, 2)
	page.Click("[title='Starting position']")
	page.Click("[name=hint]")
	page.Wait(".arrow")

	page.Click("[title=Settings]")
	page.Click("label:has([value=vi])")
	page.WaitText(".top .name", "Máy")
	page.WaitText(".moves li button", "P2-5")
	page.Click("label:has([value=en])")
	duel.Kill()
	page.WaitText(".panel .alert", "new tab")
	page.Click("label:has([value=dark])")
	page.WaitText(".settings .alert", "not saved")
}

func TestThePageOfAStoppedDuelSaysThatAMoveHasNotBeenMade(t *testing.T) {
	duel, url := serve(t, t.TempDir(), "play", "--hotseat")
	page := browser.Open(t, url, browser.Laptop)
	move(page, "h2e2")
	waitPlies(page, 1)
	duel.Kill()
	page.WaitText(".panel .alert", "new tab")
	typeMove(page, "h9g7")
	page.WaitText(".panel .advice", "do it again")
}

// The two buttons are the test's own, so that one is sure to take the other's place within a double tap.
func TestTheSecondHalfOfADoubleTapDoesNotReachANewControl(t *testing.T) {
	page := hotSeat(t, browser.Laptop)
	browser.Eval[bool](page, `{
		window.pressed = [];
		const add = (name, next) => {
			const button = document.body.appendChild(document.createElement("button"));
			button.name = name;
			Object.assign(button.style, {position: "fixed", inset: "200px auto auto 9px", zIndex: 99});
			button.onclick = () => {
				pressed.push(name);
				if (next) button.remove(), add(next);
			};
		};
		add("seat", "coin");
		// Time stands still, however busy the machine is.
		const now = Date.now, start = now();
		Date.now = () => start;
		window.passTime = () => Date.now = now;
		true
	}`)
	page.DoubleClick("[name=seat]")
	expect(t, "a double tap", browser.Eval[[]string](page, "passTime(), pressed"), "seat")
	page.DoubleClick("[name=coin]")
	expect(t, "two taps on one button", browser.Eval[[]string](page, "pressed"), "seat", "coin", "coin")
}
