package hubapi

import (
	"time"

	"github.com/duel/duel/internal/net/secure"
)

// The routes of players, their devices and the longer lists. A list takes "?q=TEXT&page=N".
const (
	RouteSignInPage = "sign-in" // the page of a link that has a join code or a device's code as its fragment
	RoutePlayerPage = "player"  // a player's page, which has the ID as its fragment
	RouteListPage   = "lists"   // the page of the longer lists

	RouteCode       = "api/code"        // POST [DeviceCode]: the [Player] whom it would sign in, zero for the join code
	RouteAccount    = "api/me"          // GET: [Account]
	RouteDeviceCode = "api/me/code"     // POST [NewDeviceCode]: [DeviceCode]
	RouteSignOut    = "api/me/sign-out" // POST [SignOut]: an empty object
	RoutePlayers    = "api/players"     // GET: a [Page] of [Ranked]. With a slash and an ID: [Profile]
	RouteMute       = "/mute"           // POST [Mute], after a player's ID: an empty object
	RouteFinished   = "api/finished"    // GET: a [Page] of [Finished]
	RouteLive       = "api/live"        // GET: a [Page] of [Room]
	RouteChallenges = "api/challenges"  // GET: a [Page] of [Room]
)

// The refusals about who is who.
var (
	ErrNameTaken    = Refuse("name-taken", "")
	ErrNameFixed    = Refuse("name-fixed", "")
	ErrJoinCode     = Refuse("join-code", "")
	ErrUnknownCode  = Refuse("unknown-code", "")
	ErrSignedOut    = Refuse("signed-out", "")
	ErrNoPlayer     = Refuse("no-player", "")
	ErrBlocked      = Refuse("blocked", "")
	ErrTooManyMutes = Refuse("too-many-mutes", "")
)

// DeviceCodeMinutes is how long a code for another device is good, unless it is a lasting one.
const DeviceCodeMinutes = 10

// NewDeviceCode asks for a code that signs one more device in as the player.
type NewDeviceCode struct {
	// Lasting makes it good for a year, for coming back after signing out.
	Lasting bool `json:"lasting,omitempty"`
}

// DeviceCode is for [SignIn].
type DeviceCode struct {
	Code secure.Code `json:"code"`
}

// SignInLink leads a browser to the page that takes a join code or a device's code.
func (a Address) SignInLink(code secure.Code) string { return a.Link(RouteSignInPage, code) }

// SignOut ends this device's part in a player, or that of all the player's others.
type SignOut struct {
	Others bool `json:"others,omitempty"`
}

// Account is what only a player sees of themselves. It is zero for someone who has not signed in.
type Account struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	// NameFixed is set if only the operator can change the name.
	NameFixed bool    `json:"name_fixed,omitempty"`
	Devices   int     `json:"devices,omitempty"`
	Muted     []Muted `json:"muted,omitempty"`
}

// Mute is what a player does about another. A block mutes too, and the zero value undoes both.
type Mute struct {
	Muted   bool `json:"muted,omitempty"`
	Blocked bool `json:"blocked,omitempty"`
}

// Muted is someone whom a player has muted, or blocked as well.
type Muted struct {
	Player
	Blocked bool `json:"blocked,omitempty"`
}

// Page is a part of a list.
type Page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}

// Ranked is a player in a list. Only a game's leaders have a rank.
type Ranked struct {
	Player
	Rank int `json:"rank,omitempty"`
}

// Profile is a player's page.
type Profile struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Records are by game.
	Records map[string]Record `json:"records"`
}

// Record is how a player has done in the public rooms of one game.
type Record struct {
	Rating      int  `json:"rating,omitempty"`
	Provisional bool `json:"provisional,omitempty"`
	Wins        int  `json:"wins"`
	Draws       int  `json:"draws"`
	Losses      int  `json:"losses"`
	// History has the rating after each of the latest rated games, oldest first.
	History []RatingPoint `json:"history"`
}

// RatingPoint is a rating, and when the game ended that gave it.
type RatingPoint struct {
	Time   time.Time `json:"time"`
	Rating int       `json:"rating"`
}
