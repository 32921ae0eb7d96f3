// Package hubclient is a player at a hub: the requests of its lobby, and the way to a room.
//
// A [Relay] owns its goroutines, and Close waits for them: one keeps the room's socket, one writes to that socket,
// one reads UDP, and one looks the hub's name up. Its lock guards its connection, its route and what it has heard.
// A [Client]'s lock guards its session token.
package hubclient

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/seating"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
)

// requestTimeout leaves time, within ten seconds, to start and to say why a join failed.
const requestTimeout = 8500 * time.Millisecond

// Client is one player at one hub. It signs in when it first has to. It is safe for concurrent use.
// Each call gives up within ten seconds, and names from the hub come without control characters.
type Client struct {
	Address hubapi.Address
	// Code goes with the first sign-in that succeeds: the hub's join code, or that of a player to become.
	Code secure.Code
	// KeepName has the client give its name only to a new player. One whom the hub knows keeps theirs.
	KeepName bool
	// OnOtherName, unless it is nil, is told if the player's name on the hub is not the one that was asked for.
	OnOtherName func(name string)

	key  ed25519.PrivateKey
	name string
	bind string
	http *http.Client

	signing sync.Mutex
	token   string
}

// NewClient makes a client, which connects from the local address bind unless that is empty. Without a
// key it can only read the public lobby, and use a pass that it has already.
func NewClient(address hubapi.Address, key ed25519.PrivateKey, name, bind string) *Client {
	return &Client{Address: address, key: key, name: name, bind: bind, http: newHTTPClient(bind)}
}

// Close frees the connections that are kept for further requests. A room's stays open.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// About fetches the hub's name and versions, and fails if this program cannot speak to it.
func (c *Client) About(ctx context.Context) (hubapi.About, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var about hubapi.About
	err := c.request(ctx, hubapi.RouteAbout, "", nil, &about)
	switch {
	case err != nil:
		return hubapi.About{}, err
	case len(about.Versions) == 0:
		return hubapi.About{}, c.notAHub()
	case !slices.Contains(about.Versions, hubapi.Version):
		return hubapi.About{}, i18n.Errorf("hub.version", "hub", c.Address)
	}
	about.Name = sanitize.Name(about.Name)
	about.Build = sanitize.Text(about.Build)
	return about, nil
}

// Lobby reads the lobby, with the player's own part if the client has a key.
func (c *Client) Lobby(ctx context.Context) (hubapi.Listing, error) {
	var listing hubapi.Listing
	err := c.call(ctx, hubapi.RouteLobby, nil, &listing)
	listing.Clean()
	return listing, err
}

// Record fetches a finished game's PGN or replay.
func (c *Client) Record(ctx context.Context, id string) (record []byte, err error) {
	err = c.call(ctx, hubapi.RouteGames+id, nil, &record)
	return record, err
}

// Open opens a room, and takes the host's seat.
func (c *Client) Open(ctx context.Context, asked hubapi.Open) (hubapi.Entry, error) {
	return c.entry(ctx, hubapi.RouteOpen, &asked, &asked.Claim)
}

// Enter takes a place in a room.
func (c *Client) Enter(ctx context.Context, asked hubapi.Enter) (hubapi.Entry, error) {
	return c.entry(ctx, hubapi.RouteEnter, &asked, &asked.Claim)
}

// Pair takes a seat in a rated room.
func (c *Client) Pair(ctx context.Context, asked hubapi.Pair) (hubapi.Entry, error) {
	return c.entry(ctx, hubapi.RoutePair, &asked, &asked.Claim)
}

func (c *Client) entry(ctx context.Context, route string, asked any, claim *string) (hubapi.Entry, error) {
	if *claim == "" {
		*claim = rand.Text()
	}
	entry := hubapi.Entry{Seat: seating.Nobody}
	if err := c.call(ctx, route, asked, &entry); err != nil {
		return hubapi.Entry{}, err
	}
	usable := entry.Clean()
	if !usable {
		return hubapi.Entry{}, c.notAHub()
	}
	return entry, nil
}

// call makes a request as the player. It tries again while a hub that has answered is busy or
// restarting, which the claim makes harmless, and signs in again when the session has run out.
func (c *Client) call(ctx context.Context, route string, asked, answer any) error {
	limited, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var refusedToken string
	for {
		token, err := c.session(limited, refusedToken)
		if err == nil {
			err = c.request(limited, route, token, asked, answer)
		}
		_, refused := errors.AsType[*transport.Refusal](err)
		switch {
		case errors.Is(err, hubapi.ErrSignIn) && token != "" && refusedToken == "":
			refusedToken = token
		case refused && !hubapi.IsFinal(err), token != "" && errors.Is(err, errNoAnswer):
			pause(limited)
			if limited.Err() != nil {
				return errorOr(ctx, err)
			}
		default:
			return errorOr(ctx, err)
		}
	}
}

// errorOr prefers the caller's own cancellation to the failure that it caused.
func errorOr(ctx context.Context, err error) error {
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return err
}

func (c *Client) session(ctx context.Context, refused string) (string, error) {
	c.signing.Lock()
	defer c.signing.Unlock()
	if c.key == nil || c.token != "" && c.token != refused {
		return c.token, nil
	}
	about, err := c.About(ctx)
	if err != nil {
		return "", err
	}
	hub := c.Address.Hostname()
	asked := hubapi.SignIn{
		Name:      c.name,
		Hub:       hub,
		Code:      c.Code,
		Challenge: about.Challenge,
		Key:       c.key.Public().(ed25519.PublicKey),
		Signature: ed25519.Sign(c.key, hubapi.SignedText(hub, about.Challenge)),
	}
	if c.KeepName {
		asked.Name, asked.NameIfNew = "", c.name
	}
	var session hubapi.Session
	err = c.request(ctx, hubapi.RouteSession, "", asked, &session)
	c.token = session.Token
	if err != nil {
		return "", err
	}
	c.Code = ""
	if name := sanitize.Name(session.Player.Name); c.OnOtherName != nil && asked.Name != "" && name != asked.Name {
		c.OnOtherName(name)
	}
	return c.token, nil
}
