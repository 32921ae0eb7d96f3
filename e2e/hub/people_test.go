package hub

import (
	"errors"
	"net/http"
	"regexp"
	"slices"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/postgres"
	"github.com/duel/duel/internal/xiangqi/match"
)

var codeIn = regexp.MustCompile(`HUB(-\w{3}){3}`).FindString

func (c caller) account() (account hubapi.Account) {
	c.t.Helper()
	c.get(hubapi.RouteAccount).into(c.t, &account)
	return account
}

func (p player) id() string {
	p.t.Helper()
	account, err := p.Account(p.t.Context())
	check(p.t, err)
	return account.ID
}

// say returns the referee's refusal, if there is one.
func (s *seat) say(text string) error {
	s.change(func() {
		s.pending = &match.Intent{ID: text, Action: match.Say, Text: text}
		s.refusal = ""
		send(s.conn, message{Type: "intent", Intent: s.pending})
	})
	s.must(s.await("an answer", func() bool { return s.pending == nil }))
	if s.refusal != "" {
		return s.refusal
	}
	return nil
}

func TestTwoProgramsOfOneNameStillPlay(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	first := testkit.Start(t, "xiangqi", "pair", "--hub", hub.URL, "--name", "root", "--ui", "json")
	first.Expect("listening")
	second := testkit.Start(t, "xiangqi", "pair", "--hub", hub.URL, "--name", "root", "--ui", "json")
	first.Want("start", "opponent", "root 2")
	second.AwaitStderr("On this hub you are root 2, not root")
}

func TestALookAtAHubNamesANewcomerAndRenamesNobody(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	for name, firstLook := range map[string][]string{"Mei": {"player", "show"}, "Quang": {"lobby"}} {
		home := t.TempDir()
		duel := func(name string, args ...string) string {
			t.Helper()
			args = append(args, "--hub", hub.URL, "--name", name)
			process := testkit.StartCommand(t, testkit.Command(t, home, args...))
			process.WantExit(0)
			return process.Stdout()
		}
		duel(name, firstLook...)
		duel("Other", "lobby")
		testkit.WantText(t, duel("Other", "player", "show"), "you are "+name+".")
	}
}

func TestAProgramJoinsAClosedHubAndSharesItsPlayer(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--join-code", "room twelve", "--max-guesses", "3")
	home := t.TempDir()
	duel := func(status int, args ...string) *testkit.Process {
		t.Helper()
		process := testkit.StartCommand(t, testkit.Command(t, home, append(args, "--hub", hub.URL)...))
		process.WantExit(status)
		return process
	}
	testkit.WantText(t, duel(1, "lobby").Stderr(), "needs a join code")
	phone := newCaller(t, hub.URL)
	for _, route := range []string{
		hubapi.RouteLobby, hubapi.RoutePlayers, hubapi.RoutePlayers + "/x", hubapi.RouteFinished, hubapi.RouteLive,
		hubapi.RouteChallenges, hubapi.RouteGames + "x", hubapi.RouteTournaments + "HUB-AAA-AAA-AAA",
	} {
		phone.get(route).wantRefusal(t, hubapi.ErrJoinCode)
	}
	phone.post(hubapi.RouteSession, hubapi.SignIn{Name: "Eve"}).wantRefusal(t, hubapi.ErrJoinCode)
	testkit.WantText(t, duel(0, "player", "sign-in", "ROOM-TWELVE", "--name", "Mei").Stdout(), "you are Mei")

	var code hubapi.SignIn
	code.Code = secure.Code(codeIn(duel(0, "player", "add-device").Stdout()))
	phone.post(hubapi.RouteSession, code).wantStatus(t, http.StatusOK)
	if account := phone.account(); account.Name != "Mei" || account.Devices != 2 {
		t.Fatalf("the phone has %+v", account)
	}
	duel(0, "player", "sign-out-others")
	phone.get(hubapi.RouteLobby).wantRefusal(t, hubapi.ErrJoinCode)
	comeBack := codeIn(duel(0, "player", "sign-out").Stdout())
	duel(1, "lobby")
	testkit.WantText(t, duel(0, "player", "sign-in", hub.URL+"/sign-in#"+comeBack).Stdout(), "you are Mei")

	for range 3 {
		phone.post(hubapi.RouteSession, code).wantRefusal(t, hubapi.ErrUnknownCode)
	}
	phone.post(hubapi.RouteSession, hubapi.SignIn{Code: "ROOM-TWELVE"}).wantRefusal(t, hubapi.ErrTooManyTries)
	phone.post(hubapi.RouteCode, hubapi.DeviceCode{Code: "ROOM-TWELVE"}).wantRefusal(t, hubapi.ErrTooManyTries)
}

func TestALostDeviceLosesItsSeatToTheNewOne(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	lost := newBrowser(t, hub.URL, "Mei")
	var entry hubapi.Entry
	lost.post(hubapi.RouteOpen, hostIsRed).into(t, &entry)
	bo := newPlayer(t, hub.URL, "Bo")
	g := newGame(bo.sit(entry), bo.sit(bo.enter(hubapi.Enter{Code: entry.Code})))

	code := codeIn(testkit.Operate(t, hub.Home, 0, "recover", "mei").Stdout())
	g[0].must(g[0].await("the lost device's cut", func() bool { return errors.Is(g[0].dialErr, hubapi.ErrSignedOut) }))
	lost.post(hubapi.RouteOpen, hostIsRed).wantRefusal(t, hubapi.ErrSignIn)
	lost.post(hubapi.RouteSession, hubapi.SignIn{Name: "Mei"}).wantRefusal(t, hubapi.ErrNameTaken)

	replacement := newCaller(t, hub.URL)
	replacement.post(hubapi.RouteSession, hubapi.SignIn{Code: secure.Code(code)}).wantStatus(t, http.StatusOK)
	replacement.post(hubapi.RouteEnter, hubapi.Enter{Room: entry.Room.ID}).into(t, &entry)
	g[0] = bo.sit(entry)
	g.finish()
}

func TestAMuteAndTheOperatorStopChatAtOnce(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	g := meet(ann, bo)
	bo.sit(bo.open(challenge()))
	ann.awaitLobby("the challenge", func(l hubapi.Listing) bool { return len(l.Challenges) == 1 })
	check(t, ann.Mute(t.Context(), bo.id(), hubapi.Mute{Blocked: true}))
	ann.awaitLobby("no challenge", func(l hubapi.Listing) bool { return len(l.Challenges) == 0 })
	check(t, g[0].say("Ann may still write"))
	if err := g[1].say("muted"); !errors.Is(err, match.ErrChatOff) {
		t.Fatalf("a blocked player writes: %v", err)
	}
	check(t, ann.Mute(t.Context(), bo.id(), hubapi.Mute{}))
	check(t, g[1].say("allowed"))
	operator := newOperator(t, hub)
	operator.post(hubapi.RouteOperator+"/settings", map[string]bool{"chat": false}).wantStatus(t, http.StatusOK)
	if err := g[0].say("off"); !errors.Is(err, match.ErrChatOff) {
		t.Fatalf("with chat off: %v", err)
	}
}

func TestTheOperatorDecidesGamesAtAnotherHub(t *testing.T) {
	t.Parallel()
	database := postgres.Shared(t).Database(t)
	owner := testkit.StartHub(t, "--database", database)
	other := testkit.StartHub(t, "--database", database)
	operator := newOperator(t, other, "--database", database)
	ann := newPlayer(t, owner.URL, "Ann")
	bo := newPlayer(t, owner.URL, "Bo")
	rated := newGame(ann.sit(ann.pair()), bo.sit(bo.pair()))
	private := meet(ann, bo)
	private.play(0, "h2e2")
	route := func(g game) string { return hubapi.RouteOperator + "/boards/" + g[0].entry.Room.ID }

	var boards hubapi.Page[hubapi.Board]
	operator.get(hubapi.RouteOperator+"/boards").into(t, &boards)
	if len(boards.Items) != 2 || !boards.Items[1].Elsewhere {
		t.Fatalf("the boards are %+v", boards)
	}
	testkit.WantText(t, operator.get(route(private)).body, `"last":"h2e2"`)
	operator.post(route(rated)+"/adjudicate?winner=nobody", nil).wantRefusal(t, hubapi.ErrBadRequest)
	operator.post(route(rated)+"/adjudicate?winner=guest", nil).wantStatus(t, http.StatusOK)
	operator.post(route(rated)+"/adjudicate?winner=host", nil).wantRefusal(t, hubapi.ErrNotInPlay)
	operator.post(route(private)+"/end", nil).wantStatus(t, http.StatusOK)
	operator.post(route(private)+"/end", nil).wantRefusal(t, hubapi.ErrGone)
	private[1].awaitEvents(match.Ended, 1)
	you := bo.awaitLobby("both games", func(l hubapi.Listing) bool { return len(l.You.Finished) == 2 }).You
	rating := you.Ratings[hubapi.Xiangqi].Rating
	if you.Finished[0].Winner != "none" || you.Finished[1].Winner != "guest" || rating <= 1500 {
		t.Errorf("Bo has %+v", you)
	}

	testkit.Operate(t, other.Home, 0, "rename", "bo", "Robert", "--database", database)
	testkit.Operate(t, other.Home, 0, "ban", "robert", "--database", database)
	var log hubapi.Page[hubapi.Deed]
	operator.get(hubapi.RouteOperator+"/log").into(t, &log)
	var actions []string
	for _, deed := range log.Items {
		actions = append(actions, deed.Action)
	}
	if !slices.Equal(actions, []string{"ban", "rename", "end", "adjudicate", "sign-in"}) {
		t.Errorf("the log has %+v", log)
	}
}
