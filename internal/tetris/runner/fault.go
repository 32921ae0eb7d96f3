package runner

import (
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/tetris/battle"
)

// faultError words the fault that has ended a match.
func faultError(v *battle.View) error {
	cause := i18n.Msg("battle.fault.malformed")
	switch v.Result.Fault.Kind {
	case battle.FalseChecksum:
		cause = i18n.Msg("battle.fault.checksum")
	case battle.FastClock:
		cause = i18n.Msg("battle.fault.clock")
	case battle.IgnoredAttack:
		cause = i18n.Msg("battle.fault.attack")
	case battle.FalseGarbage:
		cause = i18n.Msg("battle.fault.garbage")
	case battle.TooManyActions:
		cause = i18n.Msg("battle.fault.actions")
	}
	var name any = v.Setup.Names[v.Result.Fault.Seat]
	if name == "" { // The setup itself was at fault.
		name = i18n.Msg("battle.fault.other_end")
	}
	return i18n.Errorf("battle.fault.stopped", "name", name, "cause", cause)
}
