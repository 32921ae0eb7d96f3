package lan

import (
	"context"
	"iter"
	"slices"
	"time"
)

// SearchTime is how long a search is worth: six questions, and a probe of what answers.
const SearchTime = 3 * time.Second

// Search hands out candidates, each address once.
type Search struct {
	*Browser
	wanted func(Found) bool
	given  map[place]bool
}

// NewSearch starts looking, until Close.
func NewSearch(wanted func(Found) bool) *Search {
	return &Search{Browser: Browse(), wanted: wanted, given: map[place]bool{}}
}

// Until yields the wanted games as they are reached. It ends with the context, or when it has none
// left and the deadline has passed or questions are blocked.
func (s *Search) Until(ctx context.Context, deadline time.Time) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		for ctx.Err() == nil {
			view, changed := s.View()
			if found, ok := s.next(view); ok {
				if !yield(found) {
					return
				}
				continue
			}
			if view.Blocked {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
			case <-time.After(time.Until(deadline)):
				return
			}
		}
	}
}

// Unreached gives a wanted game that is announced, but has answered at none of its addresses.
func (s *Search) Unreached() (Found, bool) {
	view, _ := s.View()
	for _, found := range view.Unreached {
		if s.wanted(found) && !slices.ContainsFunc(view.Reached, func(other Found) bool { return other.ID == found.ID }) {
			return found, true
		}
	}
	return Found{}, false
}

func (s *Search) next(view View) (Found, bool) {
	for _, found := range view.Reached {
		if !s.given[found.place()] && len(s.given) < maxRecords && s.wanted(found) {
			s.given[found.place()] = true
			return found, true
		}
	}
	return Found{}, false
}
