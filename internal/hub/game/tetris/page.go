package tetris

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/duel/duel/internal/net/seating"

	"github.com/coder/websocket"

	"github.com/duel/duel/internal/hub/game"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/tetris/match"
)

const (
	// frameEvery bounds what a page is sent, and what a match costs however many watch it.
	frameEvery = time.Second / 20
	// beatEvery is how long a page may hear nothing. It takes a longer silence for a lost link.
	beatEvery = 500 * time.Millisecond
	// pageLimit drops a page that has stopped reading, or answering pings.
	pageLimit = 10 * time.Second
)

// beat is the message that is no frame.
var beat = []byte(`{}`)

// latestFrame is the frame that all of a match's pages are sent.
type latestFrame struct {
	mu      sync.Mutex
	drawn   time.Time
	encoded []byte
	last    bool
}

// Page implements [game.Match]. It serves a browser that watches, and a slow one skips frames.
func (m *room) Page(w http.ResponseWriter, r *http.Request, _ game.Visitor) {
	game.ServePage(w, r, m.closed, func(ctx context.Context, conn *websocket.Conn) {
		m.countPages(1)
		defer m.countPages(-1)
		ctx = conn.CloseRead(ctx)
		stopPinging := task.Start(ctx, func(ctx context.Context) {
			transport.PingUntilSilent(ctx, conn, pageLimit, pageLimit)
			_ = conn.CloseNow()
		})
		defer stopPinging()
		m.sendFrames(ctx, conn)
	})
}

// countPages changes the number of browsers that watch, which the players are told. It takes the mutex.
func (m *room) countPages(change int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pages += change
}

func (m *room) sendFrames(ctx context.Context, conn *websocket.Conn) {
	ticker := time.NewTicker(frameEvery)
	defer ticker.Stop()
	var shown []byte
	var sentAt time.Time
	for {
		message, last := m.frame()
		changed := !bytes.Equal(message, shown)
		shown = message
		if !changed {
			message = beat
		}
		if changed || time.Since(sentAt) >= beatEvery {
			// The ping's deadline also ends a write that is stuck.
			sentAt = time.Now()
			if conn.Write(ctx, websocket.MessageText, message) != nil {
				return
			}
		}
		if last {
			_ = conn.Close(websocket.StatusNormalClosure, "")
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// frame gives the match as it stands, encoded, and whether it will change no more. It takes the mutex.
func (m *room) frame() (encoded []byte, last bool) {
	latest := &m.latest
	latest.mu.Lock()
	defer latest.mu.Unlock()
	// Half a period, so that a page whose tick comes a little early does not miss a frame.
	if time.Since(latest.drawn) >= frameEvery/2 {
		if view, last, public := m.view(); public {
			drawn := frameOf(&view)
			drawn.Last = last
			latest.encoded, _ = json.Marshal(drawn) // A frame has only strings and integers.
			latest.drawn = time.Now()
			latest.last = last
		}
	}
	return latest.encoded, latest.last
}

// view describes the match, and tells whether its room has closed, and whether it may be shown yet. It takes the mutex.
func (m *room) view() (view match.View, last, public bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	view = m.relay.View()
	if !m.relay.Begun() {
		view.Setup = m.setup
		view.Sides[match.Host].Name = m.room.Players[seating.Host].Name
	}
	return view, m.finished && m.phase == game.Closed, m.unsaved == 0
}
