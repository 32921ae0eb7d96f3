package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/duel/duel/internal/sys/profile"
)

// Backup copies a SQLite database, as it stands at one moment, into a new file that only its owner can read.
// A hub may be writing meanwhile. Unlike [Open], it upgrades nothing, so the copy suits the hub that made the
// database. It has no time limit. If the name is taken, the error is [fs.ErrExist].
func Backup(ctx context.Context, database, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	if err := checkOneName(database); err != nil {
		return err
	}
	// A copy that was cut short must never pass for a backup, so it gets its name last.
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	err = vacuumInto(ctx, database, partial.Name())
	if err == nil {
		err = partial.Sync()
	}
	err = errors.Join(explainDamage(err), partial.Close())
	if err != nil {
		return err
	}
	return renameToNew(partial.Name(), path)
}

// vacuumInto fills an empty file. It reads in one transaction, which holds up no writer.
func vacuumInto(ctx context.Context, database, path string) error {
	database, err := filepath.Abs(database)
	if err != nil {
		return err
	}
	path, err = filepath.Abs(path) // SQLite would take a name that begins with "file:" for a URL.
	if err != nil {
		return err
	}
	pool, err := sql.Open("sqlite", sqliteURL(database, url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(5000)"}}))
	if err != nil {
		return err
	}
	defer pool.Close()
	q := session{ctx, pool, sqliteDialect}
	isHubs, err := column[bool](q.row(`SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'secrets')`))
	if err != nil {
		return err
	}
	if !isHubs {
		return ErrDamaged
	}
	return q.exec(`VACUUM INTO $1`, path)
}

// renameToNew first claims the name, since a rename alone would replace a file that has appeared meanwhile.
func renameToNew(from, to string) error {
	claim, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	err = errors.Join(claim.Close(), profile.Rename(from, to))
	if err != nil {
		_ = os.Remove(to)
	}
	return err
}
