package room

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"github.com/duel/duel/internal/lobby"
)

// ServePage is the common part of [Match.Page]: it upgrades the request and talks to the page, under a
// context that ends when the match is closed.
func ServePage(w http.ResponseWriter, r *http.Request, closed <-chan struct{}, talk func(context.Context, *websocket.Conn)) {
	// The origin need not be checked: a pass admits the socket, and another site has none.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{lobby.Subprotocol}, InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	go func() {
		select {
		case <-closed:
			hangUp()
		case <-ctx.Done():
		}
	}()
	talk(ctx, conn)
}
