package menu

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
)

// startFakeHub serves a lobby with one challenge, one live game and one finished game, and returns its URL.
func startFakeHub(t *testing.T) string {
	t.Helper()
	noTerms := json.RawMessage("{}")
	finished := hubapi.Finished{
		ID: "done1", Game: Tetris, Winner: "host", Reason: "top-out", Ended: time.Now(),
		Host: hubapi.Player{Name: "Emil"}, Guest: hubapi.Player{Name: "Fay"},
	}
	answers := map[string]any{
		hubapi.RouteAbout:   hubapi.About{Name: "Chess club", Versions: []int{hubapi.Version}},
		hubapi.RouteSession: hubapi.Session{},
		hubapi.RouteLobby: hubapi.Listing{
			Challenges: []hubapi.Room{{ID: "open1", Game: Tetris, Terms: noTerms, Host: hubapi.Player{Name: "Cleo"}}},
			Live:       []hubapi.Room{{ID: "live1", Game: Xiangqi, Terms: noTerms, Host: hubapi.Player{Name: "Dara"}}},
			Finished:   []hubapi.Finished{finished},
		},
	}
	routes := http.NewServeMux()
	for route, answer := range answers {
		routes.HandleFunc("/"+route, func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(answer)
		})
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func (u *user) expectSavedHub(want string) {
	u.t.Helper()
	hub, err := u.profile.Hub()
	if err != nil || hub.Address != want {
		u.t.Errorf("the saved hub is %q, %v; want %q", hub.Address, err, want)
	}
}

func TestAHubIsSavedOnceItAnswersAndCanBeForgotten(t *testing.T) {
	url := startFakeHub(t)
	u := openMenu(t, config{})
	u.open("More", "Hub")
	u.click("Open the lobby")
	u.see("Give the hub's address first")

	u.paste(url)
	u.press(tcell.KeyEnter)
	u.see("Chess club")
	u.expectSavedHub(url)

	u.click("Change the hub")
	u.click("Use no hub")
	u.expectSavedHub("")
}

func TestAServerThatIsNoHubIsNotSaved(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	u := openMenu(t, config{})
	u.open("More", "Hub")
	u.fill("Hub's address", server.URL)
	u.press(tcell.KeyEnter)
	u.see("Open the lobby")
	u.expectSavedHub("")
}

func TestTheLobbysRowsAskForGamesOnTheHub(t *testing.T) {
	url := startFakeHub(t)
	for _, c := range []struct {
		clicks []string
		enter  bool
		want   intent.Request
	}{
		{[]string{"Cleo"}, false, intent.Request{Action: intent.Join, Game: Tetris, Room: "open1"}},
		{[]string{"Dara"}, false, intent.Request{Action: intent.Watch, Game: Xiangqi, Room: "live1"}},
		{[]string{"Finished games", "Emil"}, false, intent.Request{Action: intent.Replay, Game: Tetris, Room: "done1"}},
		{
			[]string{"Find an opponent"}, true,
			intent.Request{Action: intent.Pair, Game: Xiangqi, Time: hubapi.PairedTime},
		},
		{[]string{"Post a challenge"}, true, intent.Request{Action: intent.Host, Game: Xiangqi, Open: true}},
		{[]string{"Invite a friend"}, true, intent.Request{Action: intent.Host, Game: Xiangqi}},
	} {
		t.Run(c.clicks[0], func(t *testing.T) {
			u := openMenu(t, config{Hub: url})
			u.open("More", "Hub")
			for _, text := range c.clicks {
				u.click(text)
			}
			if c.enter {
				u.press(tcell.KeyEnter)
			}
			c.want.Hub = url
			c.want.UI = "web"
			u.expect(c.want)
		})
	}
}

func TestARoomsCodeIsRequiredAndTheLobbyReturnsAfterTheGame(t *testing.T) {
	url := startFakeHub(t)
	u := openMenu(t, config{Hub: url})
	u.open("More", "Hub")
	u.click("Enter a code")
	u.press(tcell.KeyEnter)
	u.see("This game needs a code")

	u.paste(testCode)
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Join, Hub: url, Code: testCode, UI: "web"})
	u.endRequest(nil)
	u.see("Find an opponent")
}

func TestAnInvitationGoesOnOnceItsHubHasItsJoinCode(t *testing.T) {
	const hub = "https://club.example"
	for link, want := range map[string]intent.Request{
		hub + "/join#" + testCode: {Action: intent.Join, Remote: hub + "/join#" + testCode, Code: testCode, UI: "web"},

		hub + "/tournament#" + testCode: {Action: intent.Enter, Hub: hub, Code: testCode, UI: "web"},
	} {
		t.Run(string(want.Action), func(t *testing.T) {
			u := openMenu(t, config{})
			u.paste(link)
			u.expect(want)
			u.endRequest(hubapi.ErrJoinCode)
			u.see("Join code")
			u.write("room twelve")
			u.press(tcell.KeyEnter)
			u.expect(intent.Request{Action: intent.SignIn, Hub: hub, Code: "room twelve"})
			u.pending.result <- nil
			u.expect(want)
		})
	}
}

func TestAPastedSignInLinkWarnsAndThenSaysWhoTheUserIs(t *testing.T) {
	u := openMenu(t, config{})
	u.paste("https://club.example/sign-in#" + testCode)
	u.see("Join code")
	u.see("This link signs you in")
	u.doNotSee("asks newcomers")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.SignIn, Hub: "https://club.example", Code: testCode})
	u.print("On this hub you are Mei.")
	u.print("Devices: 2")
	u.endRequest(nil)
	u.see("Join the game")
	u.see("On this hub you are Mei.")
}

func TestACodeForOneHubIsNotOfferedToAnother(t *testing.T) {
	const secret = "HUB-AAA-BBB-CCC"
	u := openMenu(t, config{})
	u.paste("https://club.example/sign-in#" + secret)
	u.see(secret)
	u.press(tcell.KeyEsc)

	const link = "https://other.example/join#" + testCode
	u.paste(link)
	u.expect(intent.Request{Action: intent.Join, Remote: link, Code: testCode, UI: "web"})
	u.endRequest(hubapi.ErrJoinCode)
	u.see("Join code")
	u.doNotSee(secret)
}

func TestAHubsURLBesideItsCodeLeavesTheCode(t *testing.T) {
	const hub, code = "https://club.example/duel", "HUB-" + testCode
	for name, give := range map[string]func(*user, string){"typed": (*user).write, "pasted": (*user).paste} {
		t.Run(name, func(t *testing.T) {
			u := openMenu(t, config{})
			u.write(code)
			u.click("Options")
			give(u, hub)
			u.press(tcell.KeyEnter)
			u.expect(intent.Request{Action: intent.Join, Game: Xiangqi, Remote: hub, Code: code, UI: "web"})
			if got := u.pending.request.HubAddress(); got != hub {
				t.Errorf("the request goes to the hub %q", got)
			}
		})
	}
}

func TestATournamentsLinkHeedsTheOptions(t *testing.T) {
	const hub, local = "https://club.example", "10.0.0.7"
	const link = hub + "/tournament#" + testCode
	for role, want := range map[string]intent.Request{
		"● Join":  {Action: intent.Enter, Hub: hub, Code: testCode, Local: local, UI: "web"},
		"○ Watch": {Action: intent.Watch, Remote: link, Code: testCode, Local: local, UI: "web"},
	} {
		t.Run(string(want.Action), func(t *testing.T) {
			u := openMenu(t, config{})
			u.open("Join a friend", "Options", role)
			u.fill("Local address", local)
			u.paste(link)
			u.press(tcell.KeyEnter)
			u.expect(want)
		})
	}
}
