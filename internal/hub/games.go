package hub

import (
	"net"

	"github.com/duel/duel/internal/hub/room"
	"github.com/duel/duel/internal/hub/xiangqiroom"
	"github.com/duel/duel/internal/lobby"
)

// recordExtensions end the names of the games' files.
var recordExtensions = map[string]string{lobby.Xiangqi: ".pgn", lobby.Tetris: ".replay"}

// offerGames sets up the games that the hub referees.
func (h *Hub) offerGames(udp *net.UDPConn) (withdraw func()) {
	h.games = map[string]room.Game{lobby.Xiangqi: xiangqiroom.Game{}}
	return func() { _ = udp.Close() }
}
