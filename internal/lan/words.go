package lan

import "github.com/duel/duel/internal/i18n"

// ErrNotFound is for a code that nothing on this network has answered to.
var ErrNotFound = i18n.Errorf("nearby.not_found")

// Title is the kind's name for a player.
func (k Kind) Title() i18n.Message {
	if k == Hub {
		return i18n.Msg("nearby.hub")
	}
	return i18n.Msg("link.game." + string(k))
}

// State says what a newcomer can do there.
func (n Notice) State() i18n.Message {
	switch {
	case n.Kind == Hub:
		return i18n.Msg("nearby.state.hub")
	case !n.Free:
		return i18n.Msg("nearby.state.playing")
	case n.Open():
		return i18n.Msg("nearby.state.open")
	}
	return i18n.Msg("nearby.state.coded")
}

// Obstacle says why a view is blocked.
func (v View) Obstacle() error {
	if !Enabled() {
		return i18n.Errorf("nearby.off")
	}
	return i18n.Errorf("nearby.blocked")
}
