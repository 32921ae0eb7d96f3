package hub

import (
	"net"

	"github.com/duel/duel/internal/hub/room"
	"github.com/duel/duel/internal/hub/tetrisroom"
	"github.com/duel/duel/internal/hub/xiangqiroom"
	"github.com/duel/duel/internal/lobby"
)

// recordExtensions end the names of the games' files.
var recordExtensions = map[string]string{lobby.Xiangqi: ".pgn", lobby.Tetris: ".replay"}

// offerGames sets up the games that the hub referees.
func (h *Hub) offerGames(udp *net.UDPConn) (withdraw func()) {
	tetris := tetrisroom.New(tetrisroom.Config{Socket: udp, Advertise: h.config.Advertise, Own: h.config.Peer})
	h.games = map[string]room.Game{lobby.Xiangqi: xiangqiroom.Game{}, lobby.Tetris: tetris}
	h.metrics.Follow("tetris_datagrams_total", "Tetris packets received over UDP.", func() float64 { return float64(tetris.Stats().Datagrams) })
	h.metrics.Follow("tetris_socket_packets_total", "Tetris packets received over WebSockets.", func() float64 { return float64(tetris.Stats().SocketPackets) })
	h.metrics.Follow("tetris_dropped_total", "Tetris packets dropped for being over a limit.", func() float64 { return float64(tetris.Stats().Dropped) })
	return tetris.Close
}
