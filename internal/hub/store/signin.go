package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"database/sql"
	"errors"
	"strings"

	"github.com/duel/duel/internal/hub/names"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/text/fold"
)

// IDLength is that of a player's ID, and of a device's.
const IDLength = 20

const defaultName = "Player"

// NewID makes one for a player or a device.
func NewID() string { return strings.ToLower(rand.Text()[:IDLength]) }

// Arrival is a device that signs in.
type Arrival struct {
	Device string
	// Name, if it is empty, stays as it is.
	Name string
	// NameIfNew stands in for an empty Name if there is no player yet.
	NameIfNew string
	// Program is set if nobody can be asked for another name. A program gives its name unasked, each time.
	Program bool
	// Code is a player's code for another device, or the hub's join code.
	Code secure.Code
}

// SignIn finds a device's player, or makes one, and gives them the name that is asked for. The result tells whether
// they are banned. It can be [hubapi.ErrUnknownCode] or [hubapi.ErrJoinCode], and for a browser
// [hubapi.ErrNameTaken] or [hubapi.ErrNameFixed].
func (s *Store) SignIn(ctx context.Context, a Arrival) (Player, error) {
	a.Name = validText(a.Name)
	return writeValue(ctx, s, func(q session) (Player, error) {
		d, err := lockDevice(q, a.Device)
		if err != nil {
			return Player{}, err
		}
		id, err := spendCode(q, a.Code)
		switch {
		case err != nil:
		case id != "":
			err = leavePlayer(q, d, id)
		case d.player == "":
			a.Name = cmp.Or(a.Name, validText(a.NameIfNew))
			id, err = addPlayer(q, a, d)
		default:
			id = d.player
			err = takeName(q, a, d)
		}
		if err != nil {
			return Player{}, err
		}
		err = q.exec(`INSERT INTO devices (id, player, asked) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET player = excluded.player, asked = excluded.asked`,
			d.id, id, cmp.Or(a.Name, d.asked))
		if err != nil {
			return Player{}, err
		}
		return scanPlayer(q.row(`UPDATE players SET seen = {now} WHERE id = $1 RETURNING `+playerColumns, id))
	})
}

// spendCode returns the player whose code it is. That is nobody for the join code, and for none.
func spendCode(q session, code secure.Code) (string, error) { return useCode(q, code, ticket.spend) }

// CodeHolder is the player whom a code would sign in, or zero for the join code. It can be [hubapi.ErrUnknownCode].
func (s *Store) CodeHolder(ctx context.Context, code secure.Code) (Player, error) {
	return read(ctx, s, func(q session) (Player, error) {
		id, err := useCode(q, code, ticket.holder)
		if err != nil || id == "" {
			return Player{}, err
		}
		return readPlayer(q, id)
	})
}

func useCode(q session, code secure.Code, use func(ticket, session, string) (string, error)) (string, error) {
	if code == "" {
		return "", nil
	}
	for _, kind := range deviceCodes {
		id, err := use(kind, q, code.Canonical())
		if !errors.Is(err, sql.ErrNoRows) {
			return id, err
		}
	}
	joinCode, err := setting(q, joinCodeSetting)
	if err != nil {
		return "", err
	}
	if subtle.ConstantTimeCompare([]byte(secure.Code(joinCode).Canonical()), []byte(code.Canonical())) != 1 {
		return "", hubapi.ErrUnknownCode
	}
	return "", nil
}

// addPlayer follows the check of the arrival's code, if it has one.
func addPlayer(q session, a Arrival, d device) (id string, err error) {
	joinCode, err := setting(q, joinCodeSetting)
	if err != nil {
		return "", err
	}
	if joinCode != "" && a.Code == "" {
		return "", hubapi.ErrJoinCode
	}
	id = d.id
	if d.known { // Its first player has that ID.
		id = NewID()
	}
	name, err := freeName(q, id, cmp.Or(a.Name, defaultName), a.Program || a.Name == "")
	if err != nil {
		return "", err
	}
	keys := names.KeysOf(name)
	return id, q.exec(`INSERT INTO players (id, name, spelling, looks, folded, seen)
		VALUES ($1, $2, $3, $4, $5, {now})`, id, name, keys.Spelling, keys.Looks, fold.String(name))
}

// takeName heeds a program only when it asks for something new. Otherwise it would undo a name that was given on
// another device. A banned player keeps the name by which the operator knows them.
func takeName(q session, a Arrival, d device) error {
	player, err := readPlayer(q, d.player)
	switch {
	case err != nil, player.Banned, a.Name == "", a.Name == player.Name:
		return err
	case a.Program && (player.Fixed || a.Name == d.asked):
		return nil
	case player.Fixed:
		return hubapi.ErrNameFixed
	}
	name, err := freeName(q, player.ID, a.Name, a.Program)
	if err != nil {
		return err
	}
	return rename(q, player.ID, name)
}
