package store

import (
	"context"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
)

// RecoveryLifetime is how long the operator's code for a player is good.
const RecoveryLifetime = 7 * 24 * time.Hour

// The codes that sign a device in as a player. Each works once, and a player has one of each kind at most.
var (
	pairingCode  = ticket{"pairing code", hubapi.DeviceCodeMinutes * time.Minute}
	returnCode   = ticket{"return code", 366 * 24 * time.Hour}
	recoveryCode = ticket{"recovery code", RecoveryLifetime}
	deviceCodes  = []ticket{pairingCode, returnCode, recoveryCode}
)

// device is a key or a cookie.
type device struct {
	id, player, asked string
	known             bool
}

func lockDevice(q session, id string) (device, error) {
	if err := q.lock("device " + id); err != nil {
		return device{}, err
	}
	d := device{id: id}
	err := q.row(`SELECT player, asked FROM devices WHERE id = $1 {for update}`, id).Scan(&d.player, &d.asked)
	d.known = err == nil
	return d, ifNoRows(err, nil)
}

// PlayerAt is the player whom a device is signed in as. It is zero if there is none.
func (s *Store) PlayerAt(ctx context.Context, device string) (Player, error) {
	return read(ctx, s, func(q session) (Player, error) {
		player, err := scanPlayer(q.row(`SELECT `+playerColumns+` FROM players
			WHERE id = (SELECT player FROM devices WHERE id = $1)`, device))
		if err != nil {
			return Player{}, ifNoRows(err, nil)
		}
		return player, nil
	})
}

// SignOut parts a device from its player.
func (s *Store) SignOut(ctx context.Context, id string) error {
	return s.write(ctx, func(q session) error {
		d, err := lockDevice(q, id)
		if err != nil {
			return err
		}
		return leavePlayer(q, d, "")
	})
}

// SignOutOthers leaves a player only this device.
func (s *Store) SignOutOthers(ctx context.Context, player, device string) error {
	return s.write(ctx, func(q session) error { return signOutAllBut(q, player, device) })
}

// signOutAllBut revokes the player's codes too, which one of those devices may have made.
func signOutAllBut(q session, player, device string) error {
	for _, kind := range deviceCodes {
		if err := kind.revokeAll(q, player); err != nil {
			return err
		}
	}
	err := q.exec(`UPDATE devices SET player = '', moved = {now} WHERE player = $1 AND id <> $2`, player, device)
	if err != nil {
		return err
	}
	return reviseRestrictions(q)
}

// leavePlayer moves a device on to the next player, or to none.
func leavePlayer(q session, d device, next string) error {
	if d.player == "" || d.player == next {
		return nil
	}
	if err := q.exec(`UPDATE devices SET player = $2, moved = {now} WHERE id = $1`, d.id, next); err != nil {
		return err
	}
	if err := forgetIfUnused(q, d.player); err != nil {
		return err
	}
	return reviseRestrictions(q)
}

// forgetIfUnused frees the name of a player who has met nobody, and has no way back.
func forgetIfUnused(q session, id string) error {
	_, err := column[string](q.row(`DELETE FROM players WHERE id = $1 AND NOT banned AND NOT fixed
		AND NOT EXISTS (SELECT 1 FROM devices WHERE player = $1)
		AND NOT EXISTS (SELECT 1 FROM tickets WHERE player = $1 AND expires > {now})
		AND NOT EXISTS (SELECT 1 FROM seats WHERE player = $1)
		AND NOT EXISTS (SELECT 1 FROM places WHERE player = $1)
		AND NOT EXISTS (SELECT 1 FROM mutes WHERE player = $1)
		AND NOT EXISTS (SELECT 1 FROM tournaments WHERE state LIKE '%' || $1 || '%') RETURNING id`, id))
	if err != nil {
		return ifNoRows(err, nil)
	}
	for _, statement := range []string{
		`DELETE FROM mutes WHERE other = $1`,
		`DELETE FROM solo_entries WHERE player = $1`,
		`DELETE FROM results WHERE player = $1`,
	} {
		if err := q.exec(statement, id); err != nil {
			return err
		}
	}
	return nil
}

// NewDeviceCode makes a code that signs one more device in as the player. A lasting one is for coming back after
// signing out.
func (s *Store) NewDeviceCode(ctx context.Context, player string, lasting bool) (secure.Code, error) {
	kind := pairingCode
	if lasting {
		kind = returnCode
	}
	code := secure.NewHubCode()
	return code, s.write(ctx, func(q session) error {
		if err := kind.revokeAll(q, player); err != nil {
			return err
		}
		return kind.issue(q, code.Canonical(), player)
	})
}

// Recover is the operator's. It signs all of a player's devices out, and makes a code for a new one. It can be
// [hubapi.ErrNoPlayer].
func (s *Store) Recover(ctx context.Context, id string) (secure.Code, error) {
	code := secure.NewHubCode()
	return code, s.write(ctx, func(q session) error {
		player, err := readPlayer(q, id)
		if err != nil {
			return err
		}
		if err := signOutAllBut(q, id, ""); err != nil {
			return err
		}
		if err := recoveryCode.issue(q, code.Canonical(), id); err != nil {
			return err
		}
		return audit(q, "recover", player.Name, "")
	})
}

// Account is what only the player sees of themselves.
func (s *Store) Account(ctx context.Context, player Player) (hubapi.Account, error) {
	return read(ctx, s, func(q session) (account hubapi.Account, err error) {
		account = hubapi.Account{ID: player.ID, Name: player.Name, NameFixed: player.Fixed}
		account.Devices, err = column[int](q.row(`SELECT count(*) FROM devices WHERE player = $1`, player.ID))
		if err != nil {
			return account, err
		}
		account.Muted, err = mutedBy(q, player.ID)
		return account, err
	})
}
