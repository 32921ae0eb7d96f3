package store

import (
	"context"
	"strings"
	"time"
)

// maxFound bounds a search for players.
const maxFound = 100

// Player is someone who has signed in.
type Player struct {
	ID, Name string
	// Seen is the last sign-in.
	Seen   time.Time
	Banned bool
	// Reason is the operator's, for the ban.
	Reason string
}

const playerColumns = `id, name, seen, banned, reason`

func scanPlayer(row scanner) (Player, error) {
	var p Player
	var seen int64
	err := row.Scan(&p.ID, &p.Name, &seen, &p.Banned, &p.Reason)
	p.Seen = time.UnixMilli(seen).UTC()
	return p, orElse(err, ErrNotFound)
}

// SignIn records a player under their latest name. The result tells whether they are banned.
func (s *Store) SignIn(ctx context.Context, id, name string) (Player, error) {
	return writeValue(ctx, s, func(q session) (Player, error) {
		return scanPlayer(q.row(`INSERT INTO players (id, name, seen) VALUES ($1, $2, {now})
			ON CONFLICT (id) DO UPDATE SET name = excluded.name, seen = excluded.seen
			RETURNING `+playerColumns, id, clean(name)))
	})
}

// Player finds one by ID, or is [ErrNotFound].
func (s *Store) Player(ctx context.Context, id string) (Player, error) {
	return read(ctx, s, func(q session) (Player, error) {
		return scanPlayer(q.row(`SELECT `+playerColumns+` FROM players WHERE id = $1`, clean(id)))
	})
}

// FindPlayers lists those with this ID, or with the text in their name: exact matches first, then the latest
// seen, and a hundred at most.
func (s *Store) FindPlayers(ctx context.Context, text string) ([]Player, error) {
	text = clean(text)
	pattern := "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(text) + "%"
	return read(ctx, s, func(q session) ([]Player, error) {
		return list(q, scanPlayer, `SELECT `+playerColumns+` FROM players
			WHERE id = $1 OR lower(name) LIKE lower($2) ESCAPE '!'
			ORDER BY id = $1 DESC, name = $1 DESC, seen DESC, id LIMIT $3`, text, pattern, maxFound)
	})
}

// Ban bans a player, or is [ErrNotFound].
func (s *Store) Ban(ctx context.Context, id, reason string) error {
	return s.setBan(ctx, id, true, reason)
}

// Unban lifts a ban, or is [ErrNotFound].
func (s *Store) Unban(ctx context.Context, id string) error { return s.setBan(ctx, id, false, "") }

func (s *Store) setBan(ctx context.Context, id string, banned bool, reason string) error {
	found, err := writeValue(ctx, s, func(q session) (bool, error) {
		return q.changed(`UPDATE players SET banned = $2, reason = $3 WHERE id = $1`, clean(id), banned, clean(reason))
	})
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// Banned lists all who are banned. It is cheap enough to ask every second.
func (s *Store) Banned(ctx context.Context) ([]Player, error) {
	return read(ctx, s, func(q session) ([]Player, error) {
		return list(q, scanPlayer, `SELECT `+playerColumns+` FROM players WHERE banned ORDER BY id`)
	})
}
