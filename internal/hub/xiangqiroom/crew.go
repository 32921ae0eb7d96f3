package xiangqiroom

import "sync"

const maxSpare = 256

// crew runs the referees' short jobs. Its goroutines stay for another, because growing a new one's stack
// costs more than most jobs do.
type crew struct {
	mu sync.Mutex
	// spare are the idle ones' inboxes. The latest goes first, since its stack is still in the processor's cache.
	spare []chan func()
}

var shared crew

// start never waits: with nobody spare, it takes someone on.
func (c *crew) start(job func()) {
	c.mu.Lock()
	last := len(c.spare) - 1
	if last < 0 {
		c.mu.Unlock()
		go c.work(job)
		return
	}
	inbox := c.spare[last]
	c.spare = c.spare[:last]
	c.mu.Unlock()
	inbox <- job
}

func (c *crew) work(job func()) {
	inbox := make(chan func(), 1)
	for job(); c.keep(inbox); job() {
		job = <-inbox
	}
}

func (c *crew) keep(inbox chan func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	wanted := len(c.spare) < maxSpare
	if wanted {
		c.spare = append(c.spare, inbox)
	}
	return wanted
}
