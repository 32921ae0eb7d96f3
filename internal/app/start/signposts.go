package start

import (
	"sync"

	"github.com/duel/duel/internal/web"
)

// maxSignposts bounds the ports that are kept. A tab's history seldom reaches further back.
const maxSignposts = 32

// signposts lead from the latest pages that have closed to the start page.
type signposts struct {
	home string

	mu       sync.Mutex
	standing []*web.Local
}

func (s *signposts) put(closed *web.Local) {
	signpost, err := web.Signpost(closed, s.home)
	if err != nil {
		return // Something else has taken the port.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.standing = append(s.standing, signpost)
	if len(s.standing) > maxSignposts {
		s.standing[0].Close()
		s.standing = s.standing[1:]
	}
}

func (s *signposts) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, signpost := range s.standing {
		signpost.Close()
	}
}
