package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/xiangqi/match"
	"github.com/duel/duel/internal/xiangqi/ui/web/socket"
	"github.com/duel/duel/internal/xiangqi/view"
)

// openings are a child's first moves. Each is taken back after the reply, so the computer always has a full board.
// None is in the opening book, whose replies need next to no search.
var openings = []string{"a0a1", "i0i2", "h2h1", "e3e4", "b2b3"}

// child plays the hub's computer as its page does.
type child struct {
	name  string
	level int
	think time.Duration
	conn  *websocket.Conn
}

// play returns how long each reply took that came between from and until.
func (c child) play(ctx context.Context, hub *hubProcess, from, until time.Time) (waits delays, err error) {
	c.conn, err = c.sit(ctx, hub)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	defer func() { _ = c.conn.CloseNow() }()
	err = c.ask(ctx, socket.Request{Lang: "en"}, 0)
	for turn := 0; err == nil && time.Now().Before(until); turn++ {
		asked := time.Now()
		err = c.ask(ctx, intent(match.Move, openings[turn%len(openings)]), 2)
		if now := time.Now(); now.After(from) && now.Before(until) {
			waits = append(waits, now.Sub(asked))
		}
		if err == nil {
			err = c.ask(ctx, intent(match.Takeback, ""), 0)
		}
		// The hub's pings are answered only while the socket is read.
		for end := time.Now().Add(c.think); err == nil && time.Now().Before(end); {
			_, _, err = c.conn.Read(ctx)
		}
	}
	return waits, err
}

func intent(action match.Action, text string) socket.Request {
	return socket.Request{Intent: &view.Intent{ID: rand.Text()[:10], Action: action, Text: text}}
}

// ask sends a request, and waits until it is the child's turn after so many plies.
func (c child) ask(ctx context.Context, request socket.Request, plies int) error {
	err := wsjson.Write(ctx, c.conn, request)
	for err == nil {
		var reply struct {
			Kept    int
			Answers []socket.Answer
			View    struct {
				Moves []struct{}
				Can   []match.Action
			}
		}
		err = wsjson.Read(ctx, c.conn, &reply)
		if len(reply.Answers) > 0 && reply.Answers[0].Refused != "" {
			return fmt.Errorf("%s was refused: %s", c.name, reply.Answers[0].Refused)
		}
		if reply.Kept+len(reply.View.Moves) == plies && slices.Contains(reply.View.Can, match.Move) {
			break
		}
	}
	return err
}

func (c child) sit(ctx context.Context, hub *hubProcess) (*websocket.Conn, error) {
	jar, _ := cookiejar.New(nil) // It cannot fail.
	browser := &http.Client{Jar: jar}
	var answer struct{ Pass string }
	body := map[string]any{"name": c.name, "level": c.level, "side": "red", "board": "computer"}
	for _, route := range []string{hubapi.RouteSession, "api/computer", "api/board"} {
		if err := post(ctx, browser, hub.address().URL(route), body, &answer); err != nil {
			return nil, err
		}
	}
	options := &websocket.DialOptions{Subprotocols: []string{hubapi.Subprotocol, hubapi.PassPrefix + answer.Pass}}
	url := hub.address().URL("api/board/computer/socket")
	conn, _, err := websocket.Dial(ctx, url, options) //nolint:bodyclose // Dial does.
	return conn, err
}

func post(ctx context.Context, browser *http.Client, url string, body, answer any) error {
	text, _ := json.Marshal(body) // It has only text and numbers.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(text))
	if err != nil {
		return err
	}
	response, err := browser.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s", url, bytes.TrimSpace(refusal))
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
