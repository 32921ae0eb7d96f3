package xiangqiroom

import (
	"net/http"

	"github.com/duel/duel/internal/hub/room"
)

// Page implements [room.Match].
func (m *match) Page(w http.ResponseWriter, _ *http.Request, _ room.Visitor) {
	w.WriteHeader(http.StatusNotImplemented)
}
