package start

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/web"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// showing is a use case that has a page at once, and lasts until it is left.
func showing(ctx context.Context, _ intent.Request, home app.Home) error {
	home.Show("http://127.0.0.1:1/token/play")
	<-ctx.Done()
	return ctx.Err()
}

// serve starts a server whose requests go to the channel.
func serve(t *testing.T) (*server, <-chan intent.Request) {
	t.Helper()
	requests := make(chan intent.Request, 1)
	run := func(ctx context.Context, request intent.Request, home app.Home) error {
		requests <- request
		return showing(ctx, request, home)
	}
	a := &app.App{Profile: profile.At(t.TempDir()), Name: "Mei", Lang: i18n.English}
	s, err := listen(t.Context(), a, Options{}, run)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	return s, requests
}

func post(t *testing.T, url, body string, change func(*http.Request)) (status int, refused string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	request.Close = true
	if change != nil {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var reply web.Reply[string]
	_ = json.NewDecoder(response.Body).Decode(&reply) // An error's body is plain text.
	return response.StatusCode, reply.Refused
}

func TestAFormBecomesTheMenusRequest(t *testing.T) {
	s, requests := serve(t)
	for body, want := range map[string]intent.Request{
		`{"action":"host","game":"xiangqi","side":"black","time":"10+5"}`: {
			Action: intent.Host, Game: app.Xiangqi, Side: "black", First: "guest", Time: "10+5",
		},
		`{"action":"host","game":"tetris","internet":true,"players":4}`: {
			Action: intent.Host, Game: app.Tetris, Internet: true, Players: 4,
		},
		`{"action":"join","invite":" K7Q-M2X-PD4 "}`: {Action: intent.Join, Remote: "K7Q-M2X-PD4"},
		`{"action":"join","invite":"duel join K7Q-M2X-PD4","address":"192.0.2.7"}`: {
			Action: intent.Join, Remote: "192.0.2.7", Code: "K7Q-M2X-PD4",
		},
	} {
		if status, refused := post(t, s.url()+"/begin?lang=vi", body, nil); status != http.StatusOK || refused != "" {
			t.Fatalf("%s is answered with %d %s", body, status, refused)
		}
		want.Name, want.Lang, want.UI, want.TetrisPage = "Mei", "vi", "web", true
		if got := <-requests; got != want {
			t.Errorf("%s asks for\n%+v, want\n%+v", body, got, want)
		}
	}
}

func TestOnlyThePageBeginsAnythingAndOnlyWhatItOffers(t *testing.T) {
	s, requests := serve(t)
	const host = `{"action":"host","game":"xiangqi"}`
	for what, change := range map[string]func(*http.Request){
		"another site":   func(r *http.Request) { r.Header.Set("Origin", "http://example.org") },
		"a rebound name": func(r *http.Request) { r.Host = "example.org" },
		"a wrong token":  func(r *http.Request) { r.URL.Path = "/guess/start/begin" },
	} {
		if status, _ := post(t, s.url()+"/begin", host, change); status != http.StatusForbidden {
			t.Errorf("%s is answered with %d", what, status)
		}
	}
	for _, body := range []string{
		`{"action":"settings"}`,
		`{"action":"play","game":"tetris","level":11}`,
		`{"action":"host","game":"tetris","players":9}`,
		`{"action":"join","invite":" "}`,
		`{"action":"review","saved":"start_test.go"}`,
	} {
		if status, refused := post(t, s.url()+"/begin", body, nil); status == http.StatusOK && refused == "" {
			t.Errorf("%s is accepted", body)
		}
	}
	if len(requests) > 0 {
		t.Errorf("%+v has begun", <-requests)
	}
}

func newDesk(t *testing.T, run runner) *desk {
	t.Helper()
	d := &desk{run: run}
	d.open, d.quit = context.WithCancel(t.Context())
	t.Cleanup(d.close)
	return d
}

func TestTheLibraryOpensOnceAndGamesUpToALimit(t *testing.T) {
	d := newDesk(t, showing)
	begin := func(action intent.Action) error {
		_, err := d.begin(t.Context(), intent.Request{Action: action})
		return err
	}
	for range maxOpen - 1 {
		if err := errors.Join(begin(intent.Library), begin(intent.Play)); err != nil {
			t.Fatal(err)
		}
	}
	if begin(intent.Play) == nil {
		t.Errorf("more than %d are open", maxOpen)
	}
}

func TestALibraryThatIsClosingIsNotOfferedAgain(t *testing.T) {
	mayEnd := make(chan struct{})
	d := newDesk(t, func(ctx context.Context, request intent.Request, home app.Home) error {
		defer func() { <-mayEnd }()
		return showing(ctx, request, home)
	})
	defer close(mayEnd)
	_, _ = d.begin(t.Context(), intent.Request{Action: intent.Library})
	open, _ := d.list()
	open[0].leave()
	_, _ = d.begin(t.Context(), intent.Request{Action: intent.Library})
	if open, _ = d.list(); len(open) != 2 {
		t.Errorf("%d are open, want the one that is closing and a new one", len(open))
	}
}

func TestALessonKeepsAProgramWithNoWindowRunning(t *testing.T) {
	s, _ := serve(t)
	s.mu.Lock()
	s.visited = time.Time{}
	s.mu.Unlock()
	post(t, s.pages.URL("lessons"), "{}", nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.visited.IsZero() {
		t.Error("a lesson does not count as a visit")
	}
}

func TestASearchEndsWithItsTabAndALaterFailureIsShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lost := errors.New("the disk is full")
		d := newDesk(t, func(ctx context.Context, request intent.Request, home app.Home) error {
			if request.Action == intent.Join {
				<-ctx.Done()
				return ctx.Err()
			}
			home.Show("play")
			time.Sleep(time.Minute)
			return lost
		})
		tab, closeTab := context.WithTimeout(t.Context(), time.Second)
		defer closeTab()
		_, _ = d.begin(tab, intent.Request{Action: intent.Join})
		_, _ = d.begin(t.Context(), intent.Request{Action: intent.Play})
		d.running.Wait()
		if open, failure := d.list(); len(open) > 0 || !errors.Is(failure, lost) {
			t.Errorf("%d are open, and the failure is %v", len(open), failure)
		}
	})
}

func TestAProgramWithNoWindowEndsOnlyOnceNothingIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		s := &server{desk: newDesk(t, showing), visited: began}
		_, _ = s.desk.begin(t.Context(), intent.Request{Action: intent.Host})
		open, _ := s.desk.list()
		time.AfterFunc(5*idleLimit, open[0].leave)
		s.awaitIdle(idleLimit)
		if lasted := time.Since(began); lasted < 5*idleLimit+idleLimit/2 || lasted > 7*idleLimit {
			t.Errorf("it lasted %v", lasted)
		}
	})
}

func TestAnAddressThatACrashHasLeftIsNotFollowed(t *testing.T) {
	files := profile.At(t.TempDir())
	first, _ := claim(t.Context(), files)
	first.publish("http://127.0.0.1:1/first/start")
	if _, other := claim(t.Context(), files); other != "http://127.0.0.1:1/first/start" {
		t.Errorf("a second duel is sent to %q", other)
	}
	_ = first.lock.Close()
	next, other := claim(t.Context(), files)
	defer next.release()
	if _, err := os.Stat(next.addressFile); other != "" || err == nil {
		t.Errorf("after a crash, the next duel is sent to %q, or the address stays", other)
	}
}

func TestASignInLinksCodeGoesToNoOtherAddress(t *testing.T) {
	const link = "https://club.example/sign-in#HUB-K7Q-M2X-PD4"
	request, err := form{Action: intent.Join, Invite: link, Address: "192.0.2.7"}.request("", nil)
	if err != nil || request.Remote != link || request.Code != "" {
		t.Errorf("the form asks for %+v, %v", request, err)
	}
}

func TestATabIsSentToTheHubForATournamentOrAJoinCode(t *testing.T) {
	const hub, code = "https://club.example", "HUB-K7Q-M2X-PD4"
	closedHub := func(context.Context, intent.Request, app.Home) error { return hubapi.ErrJoinCode }
	s, err := listen(t.Context(), &app.App{Profile: profile.At(t.TempDir())}, Options{}, closedHub)
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	for pasted, want := range map[string]string{
		code:                          hub + "/join#" + code,
		"http://other:9/join#" + code: "http://other:9/join#" + code,
		hub + "/sign-in#" + code:      hub + "/sign-in#" + code,
		"duel xiangqi join --hub " + hub + " --tournament " + code: hub + "/tournament#" + code,
		"duel xiangqi join --hub " + hub + " --room open1":         hub + "/",
	} {
		got, err := s.pageFor(t.Context(), intent.Request{Action: intent.Join, Remote: pasted, OwnHub: hub})
		if err != nil || got != want {
			t.Errorf("%q leads to %q, %v; want %q", pasted, got, err, want)
		}
	}
}
