package tetrisroom

import (
	"net/http"

	"github.com/duel/duel/internal/hub/room"
)

// Page implements [room.Match]. A browser has no view of this game.
func (m *match) Page(w http.ResponseWriter, r *http.Request, _ room.Visitor) { http.NotFound(w, r) }
