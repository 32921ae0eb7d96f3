package boardtui

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

// ErrReview is how [Run] ends when the player asks to review the finished game.
var ErrReview = errors.New("the player has gone on to the review")

// ReviewOptions set up the screen of a study.
type ReviewOptions struct {
	Lang    i18n.Lang
	Profile profile.Profile
	// Choose opens the list of games first.
	Choose bool
	// Trouble, if set, is shown at first.
	Trouble error
}

// Review shows a study until the user leaves it or ctx ends, or until they ask for a match, which it returns.
func Review(ctx context.Context, shown *study.Study, o ReviewOptions) (*study.Match, error) {
	look, lookErr := LoadLook(o.Profile)
	r := &review{study: shown}
	err := tui.Run(tui.Options{Mouse: true}, func(s *tui.Screen) error {
		r.match = &match{screen: s, profile: o.Profile, look: look, skin: newSkin(look, s.Caps, o.Lang), typed: tui.Input{Limit: maxTypedMove}}
		r.refresh()
		r.report(errors.Join(o.Trouble, lookErr))
		if o.Choose {
			r.openGames()
		}
		r.loop(ctx)
		return nil
	})
	return r.wanted, err
}

// review is the screen of a study. It has the board, dialogs and settings of a match that has no seat.
type review struct {
	*match
	study *study.Study
	state study.View
	news  <-chan struct{}
	// steering gives the arrow keys to the board's cursor.
	steering bool
	wanted   *study.Match
}

func (r *review) loop(ctx context.Context) {
	for !r.state.Closed && !r.left {
		r.draw()
		select {
		case <-ctx.Done():
			return
		case <-r.news:
		case <-r.nextTick():
		case raw := <-r.screen.Events():
			r.handle(r.screen.Decode(raw))
		}
		r.refresh()
	}
}

func (r *review) refresh() {
	style, err := notation.ParseStyle(r.skin.Notation)
	if err != nil {
		style = notation.Chinese
	}
	told, first := r.state.Notice.ID, r.news == nil
	r.state, r.news = r.study.View(r.skin.Lang, style)
	if notice := r.state.Notice; notice.ID != told && !first {
		r.remark = remark{text: notice.Text, refusal: notice.Bad, until: time.Now().Add(remarkTime)}
	}
}

// ask sends an intent. If the study doubts it, the user is asked.
func (r *review) ask(intent study.Intent) {
	r.remark = remark{}
	r.board.Drop()
	err := r.study.Send(intent)
	doubt, doubted := errors.AsType[*study.Doubt](err)
	if !doubted {
		r.report(err)
		return
	}
	sure := intent
	sure.Sure = true
	if !doubt.Unsaved {
		r.confirm(doubt.In(r.skin.Lang), r.t("study.go_on"), r.asker(sure))
		return
	}
	save := r.closing(func() {
		if r.ask(study.Intent{Action: study.Save}); !r.remark.refusal {
			r.ask(intent)
		}
	})
	discard := r.closing(r.asker(sure))
	r.show(&question{
		match: r.match, text: doubt.In(r.skin.Lang), dismiss: r.closeCover,
		buttons: []form.Button{
			{Label: r.t("study.save") + " (y)", Press: save},
			{Label: r.t("study.discard") + " (n)", Press: discard},
			{Label: r.t("terminal.cancel"), Press: r.closeCover},
		},
		keys: tui.Shortcuts{{Key: "y", Do: save}, {Key: "n", Do: discard}},
	})
}

func (r *review) asker(intent study.Intent) func() { return func() { r.ask(intent) } }

func (r *review) doer(action study.Action) func() { return r.asker(study.Intent{Action: action}) }

func (r *review) closing(then func()) func() {
	return func() {
		r.closeCover()
		then()
	}
}

func (r *review) handle(ev tui.Event) {
	switch {
	case ev.Kind == tui.Quit:
		r.left = true
	case r.hidden:
	case r.cover != nil:
		r.cover.handle(ev)
	case r.spots.Handle(ev):
	case r.state.Setup != nil:
		r.handleSetup(ev)
	case ev.Is(tcell.KeyEsc):
		r.cancel()
	case r.typed.Text() != "" && ev.Is(tcell.KeyEnter):
		r.ask(study.Intent{Action: study.Move, Text: r.typed.Text()})
		r.typed.SetText("")
	case r.typed.Text() != "" && r.typed.Handle(ev):
	case ev.Kind == tui.Paste:
		r.paste(ev.Text)
	case ev.Is(tcell.KeyTab):
		r.steering, r.board.cursor = !r.steering, nil
		if r.steering {
			r.board.steer(tcell.KeyUp, r.scene())
		}
	case ev.Typed() != "" && r.commands().Handle(ev), r.handleStep(ev):
	case strings.TrimSpace(ev.Typed()) != "":
		r.typed.Handle(ev)
	default:
		if move, made := r.board.Handle(ev, r.scene()); made {
			r.ask(study.Intent{Action: study.Move, Text: move.String()})
		}
	}
}

// paste takes a FEN for a position to set up, and anything else for a move.
func (r *review) paste(text string) {
	if _, err := xiangqi.ParseSetup(text); err == nil {
		r.ask(study.Intent{Action: study.Arrange, Text: text})
	} else {
		r.typed.SetText(text)
	}
}

func (r *review) cancel() {
	switch {
	case r.typed.Text() != "":
		r.typed.SetText("")
	case r.board.Drop():
	case r.steering:
		r.steering, r.board.cursor = false, nil
	case r.state.Coach.Total > 0:
		r.ask(study.Intent{Action: study.Stop})
	default:
		r.ask(study.Intent{Action: study.Rejoin})
	}
}

func (r *review) handleStep(ev tui.Event) bool {
	const pagePlies = 10
	arrows := map[tcell.Key]study.Intent{
		tcell.KeyLeft: {Action: study.Step, Number: -1}, tcell.KeyRight: {Action: study.Step, Number: 1},
		tcell.KeyUp: {Action: study.Switch, Number: -1}, tcell.KeyDown: {Action: study.Switch, Number: 1},
	}
	intent, isArrow := arrows[ev.Key]
	switch {
	case isArrow && ev.Kind == tui.Key && !r.steering:
	case ev.Kind == tui.Wheel:
		intent = study.Intent{Action: study.Step, Number: ev.Scroll}
	case ev.Is(tcell.KeyPgUp):
		intent = study.Intent{Action: study.Step, Number: -pagePlies}
	case ev.Is(tcell.KeyPgDn):
		intent = study.Intent{Action: study.Step, Number: pagePlies}
	case ev.Is(tcell.KeyHome):
		intent = study.Intent{Action: study.Go}
	case ev.Is(tcell.KeyEnd):
		intent = study.Intent{Action: study.Go, Number: r.state.Length}
	default:
		return false
	}
	r.ask(intent)
	return true
}

// commands is all that can be done. No move in any notation starts with one of these keys.
func (r *review) commands() tui.Shortcuts {
	neighbour := func(by int) func() {
		return r.asker(study.Intent{Action: study.Pick, Number: r.state.File.Number + by})
	}
	return tui.Shortcuts{
		{Key: "O", Label: r.t("study.games"), Do: r.openGames},
		{Label: r.t("study.open_file"), Do: r.pathAsker("study.open_file", study.Open, "")},
		{Key: "]", Label: r.t("study.next_game"), Do: neighbour(1)},
		{Key: "[", Label: r.t("study.previous_game"), Do: neighbour(-1)},
		{Key: "V", Label: r.t("study.analyse"), Do: r.doer(study.Analyse)},
		{Key: "J", Label: r.t("study.next_mistake"), Do: r.doer(study.NextMistake)},
		{Key: "T", Label: r.t("study.comment"), Do: r.editComment},
		{Key: "U", Label: r.t("study.promote"), Do: r.doer(study.Promote)},
		{Key: "X", Label: r.t("study.delete"), Do: r.doer(study.Delete)},
		{Key: "S", Label: r.t("study.save"), Do: r.doer(study.Save)},
		{Label: r.t("study.save_as"), Do: r.pathAsker("study.save_as", study.SaveAs, "xiangqi.pgn")},
		{Key: "Y", Label: r.t("study.copy_fen"), Do: r.copyFEN},
		{Label: r.t("study.export"), Do: r.pathAsker("study.export", study.Export, "position.svg")},
		{Key: "W", Label: r.t("study.play"), Do: r.openPlay},
		{Key: "/", Label: r.t("study.set_up"), Do: r.doer(study.Arrange)},
		{Label: r.t("study.new"), Do: r.doer(study.New)},
		{Key: "*", Label: r.t("study.details"), Do: r.openDetails},
		{Key: "Z", Label: r.t("page.flip"), Do: func() { r.turned = !r.turned }},
		{Label: r.t("terminal.key.settings"), Do: r.openSettings},
		{Key: "L", Do: r.swapPieces},
		{Key: "M", Do: r.openCommands},
		{Key: "?", Do: r.openHelp},
		{Key: "Q", Do: r.doer(study.Leave)},
	}
}

func (r *review) copyFEN() {
	r.screen.SetClipboard([]byte(r.state.FEN))
	r.remark = remark{text: r.t("study.copied_fen", "fen", r.state.FEN), until: time.Now().Add(remarkTime)}
}
