package xiangqiroom

import (
	"sync/atomic"
	"time"
)

const (
	maxSpare = 256
	spareFor = 100 * time.Millisecond
)

// crew runs the referees' short jobs. Its goroutines stay a moment for another, because growing a new one's
// stack costs more than most jobs do.
type crew struct {
	jobs  chan func()
	spare atomic.Int32
}

var shared = crew{jobs: make(chan func())}

// start never waits: with nobody spare, it takes someone on.
func (c *crew) start(job func()) {
	select {
	case c.jobs <- job:
	default:
		go c.work(job)
	}
}

func (c *crew) work(job func()) {
	idle := time.NewTimer(spareFor)
	defer idle.Stop()
	for job != nil {
		job()
		job = nil
		if c.spare.Add(1) <= maxSpare {
			idle.Reset(spareFor)
			select {
			case job = <-c.jobs:
			case <-idle.C:
			}
		}
		c.spare.Add(-1)
	}
}
