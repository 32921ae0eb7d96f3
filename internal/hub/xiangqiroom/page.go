package xiangqiroom

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"github.com/duel/duel/internal/hub/room"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/internal/xiangqi/webui"
)

// Page implements [room.Match]. A browser's seat runs here, as it does at a direct host.
func (m *match) Page(w http.ResponseWriter, r *http.Request, who room.Visitor) {
	room.ServePage(w, r, m.done(), func(ctx context.Context, conn *websocket.Conn) {
		webui.Follow(ctx, conn, func(ctx context.Context) seat.Front { return m.visit(ctx, who) })
	})
}
