// Package tbp lets an outside bot take a seat: a child process that speaks the Tetris Bot Protocol
// on its standard input and output. The goroutines that talk to it are package child's, and end with [Bot.Close].
// A bot's lock guards what it has been told, which a timer changes too.
package tbp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/tetris/bot"
	"github.com/duel/duel/internal/tetris/session"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/tetris"
)

const (
	randomizer = "seven_bag"
	pieceTicks = 20 // a bot thinks about its next piece while this one is moved

	answerTimeout = 8 * time.Second
	warmUp        = 100 * time.Millisecond // a bot answers at once with whatever it has found so far
	maxIdle       = 3 * time.Second        // without a question, before the bot is told to stop thinking
	maxAsks       = 10                     // for one piece, while the answers are empty
	maxMoves      = 200                    // tried of one suggestion
)

// Bot is a running outside bot. It is a [session.Program].
type Bot struct {
	process         *process
	name            string
	timeout, warmUp time.Duration
	maxIdle         time.Duration
	idle            *time.Timer // calls rest

	mu        sync.Mutex
	err       error     // the fault that ended it
	known     *position // nil while the bot is not started
	synced    bool      // known has had the last suggestion played
	answerDue bool      // a suggestion that nobody waits for any more

	asked *tetris.Well // the last well that the bot had moves for
	moves []move
}

// Start runs a command, without a shell, and waits until the bot is ready. The caller must Close it.
func Start(ctx context.Context, command string) (*Bot, error) {
	return start(ctx, command, answerTimeout)
}

func start(ctx context.Context, command string, timeout time.Duration) (*Bot, error) {
	words, err := splitCommand(command)
	if err != nil {
		return nil, err
	}
	p, err := startProcess(words)
	if err != nil {
		return nil, i18n.Errorf("tbp.cannot_start", "program", sanitize.Path(words[0]), "cause", i18n.Cause(err))
	}
	info, err := p.await(ctx, "info", timeout)
	if err == nil {
		p.send(object{"type": "rules", "randomizer": randomizer})
		_, err = p.await(ctx, "ready", timeout)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	name := cmp.Or(sanitize.Name(info.Name), sanitize.Name(filepath.Base(words[0])))
	b := &Bot{process: p, name: name, timeout: timeout, warmUp: warmUp, maxIdle: maxIdle}
	b.idle = time.AfterFunc(maxIdle, b.rest)
	return b, nil
}

// Name is what the bot calls itself, made safe to show.
func (b *Bot) Name() string { return b.name }

// Close ends the bot's process, by force if need be. It may be called at any time, and more than once.
func (b *Bot) Close() {
	b.idle.Stop()
	b.process.close()
}

// rest stops the bot's thinking during a pause, and after the match. A bot that searches until it is told
// to stop would keep a core busy, and fill the memory.
func (b *Bot) rest() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.known != nil {
		b.process.send(object{"type": "stop"})
		b.known = nil
		b.synced = false
	}
}

// Think asks the bot for its move. Any error but the context's is final, and has ended the process.
func (b *Bot) Think(ctx context.Context, well tetris.Well) (session.Plan, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return nil, b.err
	}
	b.idle.Stop()
	plan, err := b.think(ctx, &well)
	b.idle.Reset(b.maxIdle)
	if err != nil && !errors.Is(err, ctx.Err()) {
		b.err = err
		b.Close()
	}
	return plan, err
}

func (b *Bot) think(ctx context.Context, w *tetris.Well) (session.Plan, error) {
	// The protocol knows nothing of a piece that is under way, so the bot is asked once for each.
	again := b.asked != nil && w.LastLock() == b.asked.LastLock() && w.Tick() > b.asked.Tick()
	if !again {
		moves, err := b.ask(ctx, w)
		if err != nil {
			return nil, err
		}
		b.asked = w
		b.moves = moves[:min(len(moves), maxMoves)]
	}

	timing := bot.Timing{Drop: w.LastLock().Tick + pieceTicks}
	for _, m := range b.moves {
		target, _ := m.placement()
		// Bots differ on what counts as a spin, so the cells matter more.
		for spin := int(target.Spin); spin >= 0; spin-- {
			target.Spin = tetris.Spin(spin)
			if plan, ok := bot.Aim(w, target, timing); ok {
				if !again {
					b.process.send(object{"type": "play", "move": m})
					b.known.play(target)
					b.synced = true
				}
				return plan, nil
			}
		}
	}
	if !again {
		if err := checkMoves(w, b.moves); err != nil {
			return nil, err
		}
	}
	plan, _ := bot.Aim(w, bot.Placement{Piece: w.Ghost()}, timing)
	return plan, nil
}

// checkMoves tells why none of the moves can be played, unless the bot is only losing: to gravity, or to a
// stack that leaves it nothing to suggest.
func checkMoves(w *tetris.Well, moves []move) error {
	const nearlyFull = tetris.VisibleHeight - 5
	field := w.Field()
	if len(moves) == 0 {
		if field[nearlyFull] != 0 {
			return nil
		}
		return i18n.Errorf("tbp.no_move")
	}
	for _, m := range moves {
		if target, _ := m.placement(); bot.WasInReach(w, target.Piece) {
			return nil
		}
	}
	at := moves[0].Location
	return i18n.Errorf("tbp.unreachable", "move", fmt.Sprintf("%s %s x=%d y=%d", at.Type, at.Orientation, at.X, at.Y))
}

// ask brings the bot up to date with the well, and gives the moves that it suggests.
func (b *Bot) ask(ctx context.Context, w *tetris.Well) ([]move, error) {
	if b.answerDue {
		if _, err := b.process.await(ctx, "suggestion", b.timeout); err != nil {
			return nil, err
		}
		b.answerDue = false
	}
	pause := b.update(w)
	for range maxAsks {
		task.Sleep(ctx, pause)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		b.process.send(object{"type": "suggest"})
		answer, err := b.process.await(ctx, "suggestion", b.timeout)
		b.answerDue = err != nil
		if b.answerDue || len(answer.Moves) > 0 {
			return answer.Moves, err
		}
		pause = b.warmUp
	}
	return nil, nil
}

// update tells the bot of new pieces, or starts it again if more has changed than it expects, as
// garbage does. It gives the time that the bot should have to think.
func (b *Bot) update(w *tetris.Well) time.Duration {
	before := b.known
	synced := b.synced
	b.known = positionOf(w)
	b.synced = false
	if synced {
		if fresh, same := before.revealed(b.known); same {
			for _, kind := range fresh {
				b.process.send(object{"type": "new_piece", "piece": letter(kind)})
			}
			return 0
		}
	}
	if before != nil {
		b.process.send(object{"type": "stop"})
	}
	b.process.send(startMessage(w))
	return b.warmUp
}
