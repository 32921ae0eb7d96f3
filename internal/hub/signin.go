package hub

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"net"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"time"

	"github.com/duel/duel/internal/hub/auth"
	"github.com/duel/duel/internal/hub/store"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/sys/build"
	"github.com/duel/duel/internal/text/sanitize"
)

const (
	challengePurpose = auth.Purpose("challenge")
	sessionPurpose   = auth.Purpose("session")
	cookiePurpose    = auth.Purpose("cookie")

	challengeLifetime = time.Minute
	sessionLifetime   = 24 * time.Hour
	// cookieLifetime is the longest that browsers allow. Each game starts it again.
	cookieLifetime = 400 * 24 * time.Hour
)

// credential names a device, in a session's token or a browser's cookie. The database says whose that is.
type credential struct {
	Device string `json:"p"`
	// Expires is a Unix time. A cookie has none, since its player could not sign in again.
	Expires int64 `json:"x,omitempty"`
}

type challenge struct {
	Random  string `json:"r"`
	Expires int64  `json:"x"`
}

// deviceID is the public name of a key, and the ID of the player that it first makes.
func deviceID(key []byte) string {
	hash := sha256.Sum256(key)
	return strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:store.IDLength])
}

func (h *Hub) about(req *request) error {
	operator, _ := h.isOperator(req) // The rest needs no database.
	fresh := challenge{Random: rand.Text(), Expires: time.Now().Add(challengeLifetime).Unix()}
	return req.answer(hubapi.About{
		Name:      h.config.Name,
		Build:     build.Version(),
		Versions:  []int{hubapi.Version},
		Challenge: h.signer.Seal(challengePurpose, fresh),
		Operator:  operator,
	})
}

func (h *Hub) signIn(req *request) error {
	var body hubapi.SignIn
	if err := req.read(&body); err != nil {
		return err
	}
	program := len(body.Key) > 0
	var err error
	req.device, err = h.arrivingDevice(req, body)
	if err != nil {
		return err
	}
	player, err := h.admitDevice(req, store.Arrival{
		Device: req.device, Program: program, Code: body.Code,
		Name: sanitize.Name(body.Name), NameIfNew: sanitize.Name(body.NameIfNew),
	})
	if err != nil {
		return err
	}
	if player.Banned {
		return hubapi.ErrBanned
	}
	h.attendance.note(player.ID)
	h.log.Info("signed in", "player", player.ID, "name", player.Name, "from", req.from)
	session := hubapi.Session{Player: hubapi.Player{ID: player.ID, Name: player.Name}}
	if program {
		expires := time.Now().Add(sessionLifetime).Unix()
		session.Token = h.signer.Seal(sessionPurpose, credential{Device: req.device, Expires: expires})
	} else {
		h.setPlayerCookie(req)
	}
	return req.answer(session)
}

// arrivingDevice is the key's or the cookie's. A browser that was signed out gets a new one, so that a copy of its old
// cookie stays worthless.
func (h *Hub) arrivingDevice(req *request, body hubapi.SignIn) (string, error) {
	if len(body.Key) > 0 {
		if !h.provesKey(req.r, body) {
			return "", hubapi.ErrSignIn
		}
		return deviceID(body.Key), nil
	}
	device := h.readCookie(req.r)
	player, err := h.store.PlayerAt(req.r.Context(), device)
	if player.ID == "" {
		return store.NewID(), err
	}
	return device, nil
}

// admitDevice counts a wrong code as a guess. The code is tried before it is used up, since the limit may refuse even
// a right one.
func (h *Hub) admitDevice(req *request, arrival store.Arrival) (store.Player, error) {
	if arrival.Code == "" {
		return h.store.SignIn(req.r.Context(), arrival)
	}
	var err error
	arrival.Code, _, err = h.tryCode(req, arrival.Code)
	if err != nil {
		return store.Player{}, err
	}
	player, err := h.store.SignIn(req.r.Context(), arrival)
	_ = h.readRestrictions(req.r.Context()) // The device may have left another player. The watcher tries again.
	return player, err
}

// tryCode reads a join code or a device's, and finds the player whom it would sign in.
func (h *Hub) tryCode(req *request, typed secure.Code) (code secure.Code, player store.Player, err error) {
	code, err = secure.ParseCode(string(typed))
	if err != nil {
		return "", player, hubapi.ErrUnknownCode
	}
	err = h.guesses.try(req, func() (err error) {
		player, err = h.store.CodeHolder(req.r.Context(), code)
		return err
	})
	return code, player, err
}

func (h *Hub) provesKey(r *http.Request, body hubapi.SignIn) bool {
	var given challenge
	issued := h.signer.Open(challengePurpose, body.Challenge, &given)
	if !issued || time.Now().Unix() > given.Expires || !h.isCalled(r, body.Hub) {
		return false
	}
	signed := hubapi.SignedText(body.Hub, body.Challenge)
	return len(body.Key) == ed25519.PublicKeySize && ed25519.Verify(body.Key, signed, body.Signature)
}

// isCalled reports whether a name is this hub's, so that another hub cannot pass on a signature that it
// was given. A hub that was not told its URL cannot know.
func (h *Hub) isCalled(r *http.Request, name string) bool {
	if h.config.URL == "" || strings.EqualFold(name, h.config.URL.Hostname()) {
		return true
	}
	// Players on the hub's own network may come straight to its address.
	bound := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	local := bound.AddrPort().Addr().Unmap().WithZone("")
	addr, _ := netip.ParseAddr(name)
	return addr.WithZone("") == local || name == "localhost" && local.IsLoopback()
}

// identify sets the request's player, if it has one, and refuses whoever may not see the lobby.
func (h *Hub) identify(req *request) error {
	err := h.recognise(req)
	switch {
	case err != nil:
		return err
	case req.player.Banned:
		return hubapi.ErrBanned
	case req.player.ID != "":
		h.attendance.note(req.player.ID)
		return nil
	case !h.restrictions.Load().Closed:
		return nil
	}
	operator, err := h.isOperator(req)
	if err == nil && !operator {
		return hubapi.ErrJoinCode
	}
	return err
}

// recognise sets the request's player and device. A cookie that is invalid or signed out counts as none.
func (h *Hub) recognise(req *request) error {
	device, byToken, err := h.readCredential(req.r)
	if err != nil || device == "" {
		return err
	}
	req.player, err = h.store.PlayerAt(req.r.Context(), device)
	switch {
	case err != nil:
		return err
	case req.player.ID == "" && byToken:
		return hubapi.ErrSignIn
	case req.player.ID == "":
		return nil
	}
	req.device = device
	// From a deeper route, the cookie would be a second one, which would hide the next person's there.
	if !byToken && req.r.Method == http.MethodPost && path.Dir(req.r.URL.Path) == "/api" {
		h.setPlayerCookie(req)
	}
	return nil
}

func (h *Hub) readCredential(r *http.Request) (device string, byToken bool, err error) {
	// A proxy in front may have asked for a password of its own, under another scheme.
	sealed, byToken := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if !byToken {
		return h.readCookie(r), false, nil
	}
	var token credential
	issued := h.signer.Open(sessionPurpose, sealed, &token)
	if !issued || time.Now().Unix() > token.Expires {
		return "", true, hubapi.ErrSignIn
	}
	return token.Device, true, nil
}

// cookieName differs between hubs, because a browser keeps one machine's cookies together whatever the port.
func (h *Hub) cookieName() string {
	return "duel-" + hex.EncodeToString(h.signer.Derive("cookie name")[:4])
}

func (h *Hub) readCookie(r *http.Request) (device string) {
	for _, cookie := range r.CookiesNamed(h.cookieName()) {
		var given credential
		issued := h.signer.Open(cookiePurpose, cookie.Value, &given)
		if issued {
			return given.Device
		}
	}
	return ""
}

func (h *Hub) setPlayerCookie(req *request) {
	h.setCookie(req, h.cookieName(), h.signer.Seal(cookiePurpose, credential{Device: req.device}), cookieLifetime)
}

func (h *Hub) setCookie(req *request, name, value string, lifetime time.Duration) {
	// No path means the folder of the request, which is the API's under whatever prefix.
	http.SetCookie(req.w, &http.Cookie{
		Name:     name,
		Value:    value,
		MaxAge:   int(lifetime.Seconds()),
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   h.gate.Secure(req.r) || strings.HasPrefix(req.r.Header.Get("Origin"), "https://"),
	})
}
