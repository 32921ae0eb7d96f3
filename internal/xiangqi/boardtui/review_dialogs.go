package boardtui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
	"github.com/duel/duel/internal/xiangqi/study"
)

const maxPath = 1024

// dialog is a form in a frame, in the middle of the screen.
type dialog struct {
	*match
	title string
	width int
	rows  []form.Row
	keys  tui.Shortcuts
	form  form.Form
}

func (d *dialog) draw() {
	box := d.screen.Bounds().Center(d.width, len(d.rows)+4)
	d.screen.Box(box, d.skin.Text, d.title)
	d.form.Draw(d.screen, box.Inset(2, 2), d.skin.Theme, d.rows)
}

func (d *dialog) handle(ev tui.Event) {
	switch {
	case ev.Is(tcell.KeyEsc):
		d.closeCover()
	case ev.Typed() != "" && d.keys.Handle(ev):
	default:
		d.form.Handle(ev, d.rows)
	}
}

func (r *review) openCommands() {
	d := &dialog{match: r.match, title: r.t("study.more"), width: 48}
	for _, command := range r.commands() {
		if command.Do = r.closing(command.Do); command.Label != "" {
			d.rows = append(d.rows, form.Row{Label: command.Label, Detail: command.Key, Open: command.Do})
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
	r.show(&dialog{match: r.match, title: r.t(title), width: 76, rows: []form.Row{
		{Label: r.t(hint)}, {}, {Input: input}, {}, r.buttons("terminal.done", func() { entered(input.Text()) }),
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
	levels := form.Row{Label: r.t("study.level"), Value: &level}
	for i := range study.TopLevel {
		levels.Options = append(levels.Options, form.Option{Value: strconv.Itoa(i + 1), Label: strconv.Itoa(i + 1)})
	}
	start := func() {
		number, _ := strconv.Atoi(level)
		r.wanted, r.left = &study.Match{FEN: r.state.FEN, Opponent: study.Opponent(opponent), Level: number}, true
	}
	r.show(&dialog{match: r.match, title: r.t("study.play"), width: 76, rows: []form.Row{
		{Label: r.t("study.play_text")}, {}, opponents, {}, levels, {}, r.buttons("menu.go.play", start),
	}})
}

func (r *review) openPage(title string, body func(width int) []tui.Line) {
	r.show(&help{r.match, tui.Page{Title: r.t(title), Hint: r.t("terminal.page_keys"), Style: r.skin.Text, Body: body}})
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
