package store

import (
	"context"
	"sync"
	"time"

	"github.com/duel/duel/internal/hub/room"
)

// Ledger writes to one room under one epoch. It is a [room.Ledger].
type Ledger struct {
	store      *Store
	num, epoch int64

	mu      sync.Mutex
	job     job
	timeout *time.Timer
	failed  error
	end     logEnd
	// next and present go with the job in hand.
	next    logEnd
	present *bool
}

// Taken answers [Store.Take]. It has either a Ledger or an Owner.
type Taken struct {
	Room   Room
	Log    [][]byte
	Ledger *Ledger
	// Owner is the other hub that has the room.
	Owner *Lease
}

// Take makes a hub the room's owner under a new epoch, unless another that holds a lease is. Any earlier
// ledger goes stale, even the same hub's. A closed or unknown room is [lobby.ErrGone].
func (s *Store) Take(ctx context.Context, id, hub string) (Taken, error) {
	// Most who ask for another hub's room need no write, and no lock.
	if !s.backend.singleWriter() {
		taken, err := read(ctx, s, func(q session) (Taken, error) { return findOwner(q, id, hub) })
		if err != nil || taken.Owner != nil {
			return taken, err
		}
	}
	return writeValue(ctx, s, func(q session) (Taken, error) {
		// The lock waits out a commit in flight, so the log below is complete.
		if err := lockRoom(q, id); err != nil {
			return Taken{}, err
		}
		taken, err := findOwner(q, id, hub)
		if err != nil || taken.Owner != nil {
			return taken, err
		}
		r := &taken.Room
		r.Owner, r.Epoch = hub, r.Epoch+1
		if err := q.exec(`UPDATE rooms SET owner = $2, epoch = $3, present = FALSE WHERE num = $1`, r.num, hub, r.Epoch); err != nil {
			return Taken{}, err
		}
		taken.Ledger = &Ledger{store: s, num: r.num, epoch: r.Epoch}
		taken.Log, taken.Ledger.end, err = readLog(q, r.num)
		return taken, err
	})
}

func findOwner(q session, id, hub string) (Taken, error) {
	r, err := openRoom(q, id)
	if err != nil || r.Owner == "" || r.Owner == hub {
		return Taken{Room: r}, err
	}
	lease, err := scanLease(q.row(selectLeases+` AND hub = $1`, r.Owner))
	if err != nil {
		return Taken{Room: r}, orElse(err, nil)
	}
	return Taken{Room: r, Owner: &lease}, nil
}

// Commit stores a change, and returns once it would survive a crash. After one error, such as [ErrStale],
// every call fails. An empty change only checks the epoch and counts as activity.
func (l *Ledger) Commit(change room.Change) error { return l.submit(change, nil) }

// SetPresent says whether the host is connected, which keeps a waiting room in the lobby. It counts as
// activity, and fails as Commit does.
func (l *Ledger) SetPresent(present bool) error { return l.submit(room.Change{}, &present) }

func (l *Ledger) submit(change room.Change, present *bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failed != nil {
		return l.failed
	}
	if l.timeout == nil {
		l.timeout = time.NewTimer(callTimeout)
		l.job = job{ledger: l, done: make(chan error, 1)}
	} else {
		l.timeout.Reset(callTimeout)
	}
	defer l.timeout.Stop()

	l.job.change, l.present, l.next = change, present, l.end
	if len(change.Entry) > 0 {
		l.next = l.end.next(l.store.now())
	}
	// After a failure the writer may still hold the job, so nothing that it reads changes any more.
	if l.failed = l.store.writer.do(context.Background(), &l.job, l.timeout.C); l.failed != nil {
		return l.failed
	}
	l.job.change, l.end = room.Change{}, l.next
	return nil
}

// Release gives the room up, so that any hub may take it, and makes the ledger stale. If it is stale
// already, nothing happens.
func (l *Ledger) Release(ctx context.Context) error {
	return l.store.write(ctx, func(q session) error {
		return q.exec(`UPDATE rooms SET owner = '', epoch = epoch + 1, present = FALSE WHERE num = $1 AND epoch = $2`, l.num, l.epoch)
	})
}
