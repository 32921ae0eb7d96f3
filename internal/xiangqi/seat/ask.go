package seat

import (
	"errors"
	"strconv"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/xiangqi/table"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

// maxMoveText bounds a typed move, which is quoted in its refusal.
const maxMoveText = 40

// ask judges an intent on the seat's own table, so that a refusal comes at once and says why, and
// queues what passes for the referee.
func (r *replica) ask(intent Intent, now time.Time) error {
	switch intent.Action {
	case Leave:
		r.leave()
		return nil
	case Premove:
		return r.setPremove(intent, now)
	default:
	}
	if err := r.allows(intent.Action); err != nil {
		return err
	}
	switch intent.Action {
	case Move:
		return r.move(intent, now)
	case Claim:
		return r.askClaim(now)
	case Hint:
		r.askHint()
	case Level:
		return r.chooseLevel(intent.Text)
	case Rematch:
		var level string
		if r.nextLevel() > 0 {
			level = strconv.Itoa(r.nextLevel())
		}
		r.enqueue(table.Rematch, level, 0)
	case First, Say:
		text := plain.Line(intent.Text, plain.MaxChat)
		if intent.Action == Say && text == "" {
			return refusal(table.ErrNothingToSay)
		}
		r.enqueue(table.Action(intent.Action), text, 0)
	default:
		r.enqueue(table.Action(intent.Action), "", 0)
	}
	return nil
}

// allows is the table's verdict on an action, given what the seat has already asked for.
func (r *replica) allows(action Action) error {
	switch action {
	case Hint:
		return r.allowsHint()
	case Level:
		return r.allowsLevel()
	default:
	}
	_, ended := r.outcome()
	_, asked := r.awaiting(table.Action(action))
	err := r.table.Allows(r.me(), table.Action(action))
	switch {
	case r.role == Spectator:
		err = table.ErrWatching
	case table.Action(action) == table.Confirm:
		err = table.ErrMalformed
	case ended && r.status.Closing && action != Move:
		err = table.ErrOpponentLeft
	case r.leaving || r.stopped:
		err = table.ErrOver
	case !r.live && r.table.Number() > 0 && action != Claim:
		err = table.ErrPaused
	case err != nil:
	case asked && action == Move:
		err = table.ErrNotYourTurn
	case asked && action != Say:
		err = table.ErrAlreadyAsked
	case len(r.outbox) >= maxOutbox:
		return i18n.Errorf("seat.busy")
	}
	if reason, ok := errors.AsType[table.Refusal](err); ok {
		return refusal(reason)
	}
	return nil
}

func (r *replica) move(intent Intent, now time.Time) error {
	move, err := notation.Parse(r.table.Position(), plain.Line(intent.Text, maxMoveText))
	if err != nil {
		return words.Translated(err)
	}
	think := now.Sub(r.turnSeenAt).Milliseconds()
	if intent.ThinkMS > 0 {
		think = min(think, intent.ThinkMS)
	}
	r.premove = nil
	r.enqueue(table.Move, move.String(), think)
	return nil
}

// pending is the seat's move that the referee has not answered yet.
func (r *replica) pending() *xiangqi.Move {
	intent, _ := r.awaiting(table.Move)
	if move, err := xiangqi.ParseMove(intent.Text); err == nil && intent.On == r.table.Subject(table.Move) {
		return &move
	}
	return nil
}

func (r *replica) canPremove() bool {
	_, ended := r.outcome()
	return (r.role == Host || r.role == Guest) && r.live && !ended && r.table.Phase() == table.Playing &&
		(r.table.ToMove() != r.me() || r.pending() != nil)
}

func (r *replica) setPremove(intent Intent, now time.Time) error {
	text := plain.Line(intent.Text, maxMoveText)
	if text == "" {
		r.premove = nil
		return nil
	}
	if !r.canPremove() {
		// The opponent's move may have come while the piece was in the air.
		intent.Action = Move
		return r.ask(intent, now)
	}
	position := r.table.Position()
	if pending := r.pending(); pending != nil {
		position, _ = position.Play(*pending)
	}
	move, err := readPremove(position, text)
	if err != nil {
		return err
	}
	if piece, ok := position.At(move.From); !ok || piece.Side == position.Turn() {
		return i18n.Errorf("seat.premove.not_yours", "point", move.From)
	}
	r.premove = &move
	return nil
}

// readPremove takes any two points, since the opponent's move may yet make the premove legal. The other
// notations name a move by the board, so they are read as if the opponent had passed.
func readPremove(position xiangqi.Position, text string) (xiangqi.Move, error) {
	if move, err := xiangqi.ParseMove(text); err == nil {
		return move, nil
	}
	setup := position.Setup()
	setup.Turn = setup.Turn.Other()
	passed, err := setup.Position()
	if err != nil {
		return xiangqi.Move{}, i18n.Errorf("seat.premove.use_points")
	}
	move, err := notation.Parse(passed, text)
	return move, words.Translated(err)
}

func (r *replica) playPremove(now time.Time) {
	if r.premove == nil || r.allows(Move) != nil {
		return
	}
	text := r.premove.String()
	var err error
	// Whoever loses by repetition does so after the warning, by their own hand.
	if warning, warned := r.warning(); warned && r.table.Game().LosesByRepetition(*r.premove) {
		err = sentenceError{warning}
	} else {
		err = r.move(Intent{Text: text}, now)
	}
	if err != nil {
		r.premove = nil
		r.report(Report{Kind: Refused, Text: i18n.Msg("seat.premove.dropped", "move", text, "cause", err)}, true)
	}
}

// leave says goodbye, if there is a way to.
func (r *replica) leave() {
	if r.leaving {
		return
	}
	r.leaving, r.premove = true, nil
	if r.linked && r.table.Allows(r.me(), table.Leave) == nil {
		r.enqueue(table.Leave, "", 0)
	}
}
