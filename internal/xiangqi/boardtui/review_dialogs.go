package boardtui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
	"github.com/duel/duel/internal/xiangqi/study"
)

const maxPath = 1024

func (r *review) openCommands() {
	var rows []form.Row
	d := &dialog{match: r.match, title: r.t("study.more"), width: 48, rows: func() []form.Row { return rows }}
	for _, command := range r.commands() {
		if command.Do = r.closing(command.Do); command.Label != "" {
			rows = append(rows, form.Row{Label: command.Label, Detail: command.Key, Open: command.Do})
		}
		d.keys = append(d.keys, command)
	}
	r.show(d)
}

func (r *review) buttons(label string, press func()) form.Row {
	return form.Row{Buttons: []form.Button{{Label: r.t(label), Press: r.closing(press)}, {Label: r.t("terminal.cancel"), Press: r.closeCover}}}
}

// prompt asks for a line of text.
func (r *review) prompt(title, hint, text string, limit int, entered func(string)) {
	input := &tui.Input{Limit: limit}
	input.SetText(text)
	r.show(&dialog{match: r.match, title: r.t(title), width: wideDialog, rows: func() []form.Row {
		return append(r.explain(hint), form.Row{Input: input}, form.Row{}, r.buttons("terminal.done", func() { entered(input.Text()) }))
	}})
}

func (r *review) pathAsker(title string, action study.Action, suggestion string) func() {
	return func() {
		r.prompt(title, "study.hint.path", suggestion, maxPath, func(path string) { r.ask(study.Intent{Action: action, Text: path}) })
	}
}

func (r *review) editComment() {
	const lineBreak = "||"
	old := strings.ReplaceAll(r.state.Comment, "\n", lineBreak)
	r.prompt("study.comment", "study.hint.comment", old, len(old)+study.MaxComment, func(text string) {
		if text != old {
			r.ask(study.Intent{Action: study.Comment, Text: strings.ReplaceAll(text, lineBreak, "\n")})
		}
	})
}

func (r *review) openPlay() {
	opponent, level := string(study.Computer), strconv.Itoa(study.UsualLevel)
	opponents := form.Row{Label: r.t("study.opponent"), Value: &opponent}
	for _, value := range []study.Opponent{study.Computer, study.Friend, study.HotSeat} {
		opponents.Options = append(opponents.Options, form.Option{Value: string(value), Label: r.t("study.against." + string(value))})
	}
	start := func() {
		number, _ := strconv.Atoi(level)
		r.wanted, r.left = &study.Match{FEN: r.state.FEN, Opponent: study.Opponent(opponent), Level: number}, true
	}
	r.show(&dialog{match: r.match, title: r.t("study.play"), width: wideDialog, rows: func() []form.Row {
		var levels form.Row // A gap, unless the opponent has them.
		if opponent == string(study.Computer) {
			levels = form.Row{Label: r.t("computer.level.label"), Value: &level, Options: form.Levels(study.TopLevel)}
		}
		return append(r.explain("study.play_text", "side", r.t("rules.side."+r.state.Turn.String())), opponents, form.Row{}, levels, form.Row{}, r.buttons("menu.go.play", start))
	}})
}

func (r *review) openHelp() {
	r.openPage("terminal.key.help", func(width int) []tui.Line {
		return slices.Concat(heading(r.skin, "terminal.controls"),
			bullets(r.skin, width, "study.control.", "steps", "moves", "variations", "coach", "files"), guide(r.skin, width))
	})
}

// openDetails shows in full what the panel has to cut short.
func (r *review) openDetails() {
	r.openPage("study.details", func(width int) []tui.Line {
		v := &r.state
		var lines []tui.Line
		for _, text := range slices.Concat([]string{v.Comment, v.Coach.Advice}, v.Asides, v.Coach.Tally, v.Warnings) {
			if text != "" {
				lines = append(lines, tui.Lines(text+"\n", r.skin.Text, width)...)
			}
		}
		for _, tag := range v.Tags {
			lines = append(lines, tui.Lines(tag.Name+": "+tag.Value, r.skin.Faint, width)...)
		}
		return slices.Concat(lines, []tui.Line{nil}, tui.Lines(v.FEN, r.skin.Text, width))
	})
}
