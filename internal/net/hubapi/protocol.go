// Package hubapi is the hub's protocol, as both of its ends see it. docs/reference/hub-protocol.md specifies it.
//
// A client signs in, then opens, enters or is paired into a room, each by one HTTP request with JSON.
// That gives it an [Entry], whose pass admits a WebSocket to the room. The package knows no game: a
// room's terms and the messages on its socket are the game's own.
package hubapi

import (
	"encoding/json"
	"time"

	"github.com/duel/duel/internal/net/seating"

	"github.com/duel/duel/internal/net/secure"
)

// Version is that of the protocol.
const Version = 2

// DefaultPort is a hub's, for TCP and UDP.
const DefaultPort = 10100

// The routes, relative to the hub's address. A request that fails is answered with a [transport.Refusal].
const (
	RouteAbout   = "api/hub"     // GET: [About]
	RouteSession = "api/session" // POST [SignIn]: [Session]
	RouteLobby   = "api/lobby"   // GET: [Listing]
	RouteOpen    = "api/open"    // POST [Open]: [Entry]
	RouteEnter   = "api/enter"   // POST [Enter]: [Entry]
	RoutePair    = "api/pair"    // POST [Pair]: [Entry]
	RouteCancel  = "api/cancel"  // POST [Cancel]: an empty object
	RouteGames   = "api/games/"  // GET, with a [Finished] game's ID: its PGN or replay
	RouteRooms   = "rooms/"      // with a room's ID and a slash: its page
	RouteLink    = "/link"       // after a room's ID: the WebSocket for a program
	RouteJoin    = "join"        // the page of an invite link, which has the code as its fragment
)

// A room's WebSocket offers two subprotocols: this one, which the hub picks, and the pass after
// [PassPrefix]. A browser can set no other header, and an address would end up in logs.
const (
	Subprotocol = "duel.1"
	PassPrefix  = "pass."
)

// The games.
const (
	Xiangqi = "xiangqi"
	Tetris  = "tetris"
)

// About introduces a hub.
type About struct {
	Name     string `json:"name"`
	Build    string `json:"build"`
	Versions []int  `json:"versions"`
	// Challenge is to be signed for a [SignIn], within a minute.
	Challenge string `json:"challenge"`
	// Operator is set for a browser that is signed in as the operator.
	Operator bool `json:"operator,omitempty"`
}

// SignIn says who a player is. A browser gives only the name, and is known by a cookie.
type SignIn struct {
	// Name, if empty, stays as the hub has it.
	Name string `json:"name"`
	// NameIfNew stands in for an empty Name if the hub has to make a new player.
	NameIfNew string `json:"name_if_new,omitempty"`
	// Key is an Ed25519 public key, and Signature its signature of [SignedText].
	Key       []byte `json:"key,omitempty"`
	Signature []byte `json:"signature,omitempty"`
	Challenge string `json:"challenge,omitempty"`
	// Hub is the host name or address that the player asked for, without the port.
	Hub string `json:"hub,omitempty"`
	// Code is the hub's join code, or a [DeviceCode], which makes this device that player's.
	Code secure.Code `json:"code,omitempty"`
}

// SignedText is what a player signs. It names the hub, so that one hub cannot pass it on to another.
func SignedText(hub, challenge string) []byte {
	return []byte("duel-hub sign-in\n" + hub + "\n" + challenge)
}

// Session answers a [SignIn].
type Session struct {
	// Token goes into later requests as "Authorization: Bearer". A browser gets none.
	Token  string `json:"token,omitempty"`
	Player Player `json:"player"`
}

// Player is someone as the others see them.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Rating is for the game in question. It is zero before the first rated one.
	Rating int `json:"rating,omitempty"`
	// Provisional marks a rating that is still uncertain.
	Provisional bool `json:"provisional,omitempty"`
	// Games counts the rated ones.
	Games int `json:"games,omitempty"`
}

// Open asks for a new room.
type Open struct {
	Game string `json:"game"`
	// Terms are Xiangqi's match.Terms or Tetris's match.Setup.
	Terms json.RawMessage `json:"terms"`
	// Listed makes the room a challenge in the lobby, which anyone may take or watch.
	Listed bool `json:"listed,omitempty"`
	// Code is the player's own choice, in place of a random one.
	Code secure.Code `json:"code,omitempty"`
	// Claim is as in [Enter].
	Claim string `json:"claim,omitempty"`
	// Reuse asks for the room that the same request opened before, if that is still empty and its host has gone.
	// It does nothing together with Code.
	Reuse bool `json:"reuse,omitempty"`
}

// Cancel closes a room that its host no longer wants, and that has no guest.
type Cancel struct {
	Room string `json:"room"`
	// Claim is as in [Enter].
	Claim string `json:"claim,omitempty"`
}

// Enter asks for a place in a room, which it names by a code or by its ID. The ID does for a listed
// room, and for a seat that the player has already.
type Enter struct {
	Code secure.Code `json:"code,omitempty"`
	Room string      `json:"room,omitempty"`
	// Game, if given, must be the room's.
	Game string `json:"game,omitempty"`
	// Watch asks for a spectator's place instead of the seat.
	Watch bool `json:"watch,omitempty"`
	// Look only asks what the code is for. The answer has no pass, and nothing is taken.
	Look bool `json:"look,omitempty"`
	// Claim is up to 64 random characters. A seat belongs to a player and a claim together, so a request
	// can be repeated, and two programs with one key can play each other. A browser sends none.
	Claim string `json:"claim,omitempty"`
}

// Pair asks for a rated game against whoever else asks for the same. The first of the two gets the
// host's seat, and waits in the room.
type Pair struct {
	Game string `json:"game"`
	// Time is the clock of a Xiangqi game, as MIN+SEC. The default is [PairedTime].
	Time string `json:"time,omitempty"`
	// Claim is as in [Enter].
	Claim string `json:"claim,omitempty"`
}

// PairedTime is the clock of a paired Xiangqi game unless the players ask for another.
const PairedTime = "10+5"

// PairedTimes are the clocks that the menu and the front page offer. They are few, since only players who ask for the
// same one meet.
func PairedTimes() []string { return []string{"3+2", "5+3", PairedTime, "20+10"} }

// Entry is a place in a room.
type Entry struct {
	Room Room         `json:"room"`
	Seat seating.Seat `json:"seat"`
	// Yours answers a look. It is set if the player has a seat in the room already.
	Yours bool `json:"yours,omitempty"`
	// Pass admits its holder to the room's WebSocket, at any hub of the group, for as long as the room lasts.
	Pass string `json:"pass,omitempty"`
	// Code is for the host alone, and WatchCode for both players. A paired room has no Code.
	Code      secure.Code `json:"code,omitempty"`
	WatchCode secure.Code `json:"watch_code,omitempty"`
}

// Room describes a room. Its ID is no secret.
type Room struct {
	ID     string          `json:"id"`
	Game   string          `json:"game"`
	Terms  json.RawMessage `json:"terms"`
	Listed bool            `json:"listed"`
	Rated  bool            `json:"rated"`
	Opened time.Time       `json:"opened"`
	Host   Player          `json:"host"`
	// Guest is nil while a seat is free.
	Guest *Player `json:"guest,omitempty"`
	// Players is only for a room of three or more, and has all who have a seat.
	Players []Player `json:"players,omitempty"`
	// Tournament is the code of the one that the game belongs to.
	Tournament secure.Code `json:"tournament,omitempty"`
}

// Finished is a game whose record can be downloaded.
type Finished struct {
	ID    string    `json:"id"`
	Game  string    `json:"game"`
	Ended time.Time `json:"ended"`
	Rated bool      `json:"rated"`
	Host  Player    `json:"host"`
	Guest Player    `json:"guest"`
	// Winner is "host", "guest", "draw" or "none", and Reason is the game's own word, as in its end event.
	Winner string `json:"winner"`
	Reason string `json:"reason"`
	// Wins is set for a Tetris match, unless it was stored before hubs kept them.
	Wins *Wins `json:"wins,omitempty"`
	// Places is for a match of three or more, the best first. Its Guest is the best of the guests, and it has no Wins.
	Places []Place `json:"places,omitempty"`
}

// Place is how one player of a group did. A bot has no ID.
type Place struct {
	Player
	// Place is from 1, or 0 in a match without a result.
	Place int `json:"place"`
}

// Wins are the rounds that each player won.
type Wins struct {
	Host  int `json:"host"`
	Guest int `json:"guest"`
}

// Pool is the players who wait to be paired on the same terms. Only they meet someone who asks for those.
type Pool struct {
	Game string `json:"game"`
	// Time is the clock of a Xiangqi game, as MIN+SEC.
	Time    string `json:"time,omitempty"`
	Waiting int    `json:"waiting"`
	// Players has their IDs. It stays at the hub.
	Players []string `json:"-"`
}

// Listing is the lobby. Each list is bounded, and none is null.
type Listing struct {
	// Challenges are the listed rooms whose host is waiting, oldest first. Live are the listed and the
	// paired rooms in play, and Finished their games, both newest first.
	Challenges []Room     `json:"challenges"`
	Live       []Room     `json:"live"`
	Finished   []Finished `json:"finished"`
	// Seeking counts, by game, the players who wait to be paired.
	Seeking map[string]int `json:"seeking"`
	// Pools are where the player would be paired at once. The player is not counted.
	Pools []Pool `json:"pools"`
	// Leaders has the best-rated players of each game.
	Leaders map[string][]Player `json:"leaders"`
	// Tournaments are the latest, with those that are not over first.
	Tournaments []TournamentSummary `json:"tournaments"`
	// You is only for a client that has signed in.
	You *Yours `json:"you,omitempty"`
}

// Yours is the part of the lobby that is one player's own, private rooms included.
type Yours struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Ratings has the player as each game's leaderboard would show them.
	Ratings  map[string]Player `json:"ratings"`
	Rooms    []Room            `json:"rooms"`
	Finished []Finished        `json:"finished"`
}
