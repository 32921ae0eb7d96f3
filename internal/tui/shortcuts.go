package tui

import "strings"

// Shortcut is a key with a label, which works by a click too.
type Shortcut struct {
	// Key is what to type, in either case. A name such as "Esc" is only shown.
	Key, Label string
	Do         func()
}

// Shortcuts is the keys that work at the moment.
type Shortcuts []Shortcut

// Handle runs the shortcut whose key ev is, and reports whether there was one.
func (all Shortcuts) Handle(ev Event) bool {
	for _, shortcut := range all {
		if strings.EqualFold(ev.Typed(), shortcut.Key) {
			shortcut.Do()
			return true
		}
	}
	return false
}

// Draw lists the shortcuts in r's first row, as widely spaced as there is room for.
func (all Shortcuts) Draw(s *Screen, r Rect, theme Theme, spots *Hotspots) {
	spare := r.W
	for _, shortcut := range all {
		spare -= Width(shortcut.Key + " " + shortcut.Label)
	}
	gap := max(1, min(3, spare/max(len(all)-1, 1)))
	x := r.X
	for _, shortcut := range all {
		start := s.Text(x, r.Y, theme.Accent, shortcut.Key) + 1
		end := s.Left(Rect{start, r.Y, r.X + r.W - start, 1}, theme.Text, shortcut.Label)
		if shortcut.Do != nil {
			spots.Add(Rect{x, r.Y, end - x, 1}, shortcut.Do)
		}
		x = end + gap
	}
}
