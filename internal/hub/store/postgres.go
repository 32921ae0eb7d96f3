package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const postgresConnections = 12

var postgresDialect = &dialect{
	words: strings.NewReplacer(
		"{now}", "(extract(epoch FROM statement_timestamp()) * 1000)::bigint",
		"{for update}", "FOR UPDATE",
		"{serial}", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
		"{bytes}", "BYTEA",
	),
	lock: `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`,
}

// postgresSettings hold whatever the server's defaults are. The statements rely on each one seeing what was
// committed while it waited for a lock, and a hub that freezes in a transaction must not keep its rooms locked.
// A plan that was made while a table was small outlives that, so it must use the indexes.
const postgresSettings = `
	SET default_transaction_isolation = 'read committed';
	SET idle_in_transaction_session_timeout = '4s';
	SET enable_seqscan = off;
	SET jit = off;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

type postgresBackend struct{ pool *sql.DB }

func openPostgres(ctx context.Context, address string) (backend, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The cause may quote the password.
		return nil, errors.New("the database's address is not valid: write it as postgres://USER:PASSWORD@HOST:PORT/NAME")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = callTimeout
	}
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, postgresSettings)
		return err
	}))
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := migratePostgres(ctx, pool); err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot open the database %s at %s: %w", config.Database, config.Host, err)
	}
	return postgresBackend{pool}, nil
}

// migratePostgres keeps other hubs out meanwhile. Goose's own lock would have them poll for it.
func migratePostgres(ctx context.Context, pool *sql.DB) error {
	guard, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer guard.Rollback() //nolint:errcheck // it wrote nothing
	q := session{ctx, guard, postgresDialect}
	if err := q.exec(`SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
		return err
	}
	if err := q.lock("migrations"); err != nil {
		return err
	}
	return migrate(ctx, pool, goose.DialectPostgres, postgresDialect)
}

func (b postgresBackend) reader(ctx context.Context) session {
	return session{ctx, b.pool, postgresDialect}
}

func (b postgresBackend) transact(ctx context.Context, work func(session) error) error {
	tx, err := b.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(session{ctx, tx, postgresDialect}); err != nil {
		_ = tx.Rollback() // a connection that cannot is dropped
		return err
	}
	return tx.Commit()
}

func (postgresBackend) singleWriter() bool { return false }

func (postgresBackend) join() (bool, error) { return false, nil }

func (b postgresBackend) close() error { return b.pool.Close() }
