package hub

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/testkit"
)

// page is a socket as a hub's page uses it.
type page struct {
	t    *testing.T
	conn *websocket.Conn
	// messages are read all the time, since the hub drops a page that answers no ping.
	messages chan string
}

func openPage(t *testing.T, url, pass string) page {
	options := &websocket.DialOptions{Subprotocols: []string{hubapi.Subprotocol, hubapi.PassPrefix + pass}}
	conn, _, err := websocket.Dial(t.Context(), url+"/socket", options) //nolint:bodyclose // Dial does.
	check(t, err)
	p := page{t, conn, make(chan string, 1000)}
	t.Cleanup(task.Start(t.Context(), func(ctx context.Context) {
		for _, message, err := conn.Read(ctx); err == nil; _, message, err = conn.Read(ctx) {
			task.TrySend(p.messages, string(message))
		}
	}))
	p.ask(`{"lang":"en"}`, `"view"`)
	return p
}

func (c caller) openBoard(t *testing.T, board string) page {
	var given struct{ Pass string }
	c.post("api/board", map[string]string{"board": board}).into(t, &given)
	return openPage(t, c.url+"/api/board/"+board, given.Pass)
}

// ask sends a request, and reads until a message has the text.
func (p page) ask(request, want string) {
	p.t.Helper()
	check(p.t, wsjson.Write(p.t.Context(), p.conn, json.RawMessage(request)))
	eventually(p.t, "a message with "+want, func() bool {
		for len(p.messages) > 0 {
			if strings.Contains(<-p.messages, want) {
				return true
			}
		}
		return false
	})
}

func TestTheEngineIsRefusedDuringAGameAgainstAPerson(t *testing.T) {
	t.Parallel()
	const refusal = "against a person"
	hub := testkit.StartHub(t)
	mei := newBrowser(t, hub.URL, "Mei")
	mei.post("api/computer", map[string]any{"level": 11, "side": "red"}).wantRefusal(t, hubapi.ErrBadTerms)
	mei.post("api/computer", map[string]any{"level": 1, "side": "red"}).into(t, &struct{}{})
	computer := mei.openBoard(t, "computer")

	var entry hubapi.Entry
	playBo := func() (*testkit.Process, page) {
		bo := testkit.Start(t, "xiangqi", "host", "--hub", hub.URL, "--name", "Bo", "--first", "host", "--ui", "json")
		mei.post(hubapi.RouteEnter, map[string]string{"code": bo.Expect("listening").Text("code")}).into(t, &entry)
		room := openPage(t, hub.URL+"/"+hubapi.RouteRooms+entry.Room.ID, entry.Pass)
		bo.Expect("start")
		return bo, room
	}
	bo, room := playBo()
	computer.ask(`{"intent":{"id":"1","action":"hint"}}`, refusal)
	if got := mei.post("api/puzzles?set=mate1", struct{}{}); !strings.Contains(got.body, refusal) {
		t.Errorf("a puzzle during a game: %s", got.body)
	}

	bo.Send("h2e2")
	bo.Expect("move")
	room.ask(`{"lang":"en"}`, `"turn":"black"`)
	room.ask(`{"intent":{"id":"1","action":"move","text":"h9g7"}}`, "h9g7")
	bo.Expect("move")
	bo.Send("resign")
	bo.Expect("end")
	game := entry.Room.ID + "-1"
	newBrowser(t, hub.URL, "Cat").post("api/board", map[string]string{"board": game}).wantRefusal(t, hubapi.ErrGone)
	mei.openBoard(t, game).ask(`{"recap":{}}`, `"found"`)

	// The next game takes the coach away again, even from a game that it remembers.
	playBo()
	mei.openBoard(t, game).ask(`{"recap":{}}`, refusal)
}

func TestACollectionComesAndGoesByCommand(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	file := filepath.Join(t.TempDir(), "Week 1.pgn")
	check(t, os.WriteFile(file, []byte("[FEN \"4k4/R8/9/9/9/9/9/9/9/3K4R w\"]\n1. i0i9 1-0\n"), 0o600))
	testkit.Operate(t, hub.Home, 0, "puzzles", "add", file)
	testkit.Operate(t, hub.Home, 1, "puzzles", "add", file)
	testkit.Operate(t, hub.Home, 1, "puzzles", "add", "--name", "Week 2", file, file+".missing")

	mei := newBrowser(t, hub.URL, "Mei")
	var progress struct{ Sets []struct{ ID, Title string } }
	mei.get("api/progress").into(t, &progress)
	route := "api/puzzles?set=" + progress.Sets[0].ID
	got := mei.post(route, struct{}{})
	if progress.Sets[0].Title != "Week 1" || !strings.Contains(got.body, "mate in 1") {
		t.Errorf("%+v begins with %s", progress, got.body)
	}
	testkit.Operate(t, hub.Home, 0, "puzzles", "remove", "Week 1")
	if got := mei.post(route, struct{}{}); !strings.Contains(got.body, "no longer") {
		t.Errorf("a removed collection gives %s", got.body)
	}
}
