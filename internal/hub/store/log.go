package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/duel/duel/internal/lobby"
)

// The log is ordered by time, so that the moves of a transaction share a few pages. An index by room would
// cost a page for each move, which doubles the database's work. Instead a room's entries form a chain, from
// the last one backwards, and the last lies less than reach ticks after the room's anchor.
//
// Stored logs depend on reach: it may grow, but never shrink. The clock only decides which entries lie together.
const (
	tickLength = 250 * time.Millisecond
	reach      = 120
)

// withChain begins a statement in which chain has the keys of room $1's entries. It has subqueries where
// joins would do, since PostgreSQL may plan a join to read the whole log.
var withChain = `WITH RECURSIVE
	near (tick, step) AS (
		SELECT anchor, 1 FROM rooms WHERE num = $1
		UNION ALL SELECT tick + 1, step + 1 FROM near WHERE step < ` + strconv.Itoa(reach) + `),
	latest (tick, seq) AS (
		SELECT tick, (SELECT max(seq) FROM log WHERE tick = near.tick AND room = $1) FROM near),
	chain (tick, seq) AS (
		SELECT * FROM (SELECT * FROM latest WHERE seq IS NOT NULL ORDER BY tick DESC LIMIT 1) newest
		UNION ALL SELECT (SELECT previous ` + fromLink + `), seq - 1 FROM chain WHERE seq > 0 AND tick IS NOT NULL) `

const fromLink = `FROM log WHERE tick = chain.tick AND room = $1 AND seq = chain.seq`

var (
	selectLog = withChain + `SELECT tick, seq, (SELECT entry ` + fromLink + `) FROM chain WHERE tick IS NOT NULL ORDER BY seq`
	deleteLog = withChain + `DELETE FROM log WHERE (tick, room, seq) IN (SELECT tick, $1, seq FROM chain)`
	insertLog = forEachCount(`INSERT INTO log (tick, room, seq, previous, entry) VALUES %s`, logColumns)
)

const logColumns = 5

// logEnd is where a room's log stands.
type logEnd struct {
	// tick is that of the last of the entries.
	entries, tick int64
	// anchor is zero until this ledger has set one.
	anchor     int64
	anchoredAt time.Time
}

// next is the end after one more entry.
func (e logEnd) next(now time.Time) logEnd {
	e.entries, e.tick = e.entries+1, max(e.tick, now.UnixMilli()/tickLength.Milliseconds(), 1)
	// Ticks stand still while the clock is behind them, and the room's activity must be noted even so.
	if e.tick >= e.anchor+reach || now.Sub(e.anchoredAt) >= reach*tickLength {
		e.anchor, e.anchoredAt = e.tick, now
	}
	return e
}

// Log is a room's log, whoever owns it. It is [lobby.ErrGone] once the room has been pruned.
func (s *Store) Log(ctx context.Context, id string) ([][]byte, error) {
	return read(ctx, s, func(q session) ([][]byte, error) {
		num, err := column[int64](q.row(`SELECT num FROM rooms WHERE id = $1`, clean(id)))
		if err != nil {
			return nil, orElse(err, lobby.ErrGone)
		}
		log, _, err := readLog(q, num)
		return log, err
	})
}

func readLog(q session, num int64) (log [][]byte, end logEnd, err error) {
	if begun, err := column[bool](q.row(`SELECT anchor > 0 FROM rooms WHERE num = $1`, num)); err != nil || !begun {
		return nil, end, orElse(err, lobby.ErrGone)
	}
	log, err = list(q, func(row scanner) (entry []byte, err error) {
		if err = row.Scan(&end.tick, &end.entries, &entry); err == nil && entry == nil {
			err = fmt.Errorf("the room's log has lost its entry %d", end.entries)
		}
		end.entries++
		return entry, err
	}, selectLog, num)
	if err == nil && len(log) == 0 {
		err = errors.New("the room's log has lost its end")
	}
	return log, end, err
}

func appendEntries(q session, changes []*job) error {
	values := make([]any, 0, logColumns*len(changes))
	for _, j := range changes {
		if l := j.ledger; j.outcome == nil && len(j.change.Entry) > 0 {
			values = append(values, l.next.tick, l.num, l.end.entries, l.end.tick, j.change.Entry)
		}
	}
	if len(values) == 0 {
		return nil
	}
	return q.exec(insertLog[len(values)/logColumns], values...)
}
