package menu

import (
	"slices"

	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
)

// choice is a row whose label and help are under the catalogue prefix field.
func (m *menu) choice(field string, value *string, options []form.Option) form.Row {
	return form.Row{Label: m.t(field + "label"), Help: m.t(field + "help"), Value: value, Options: options}
}

// explained is a choice whose help is that of the chosen value, under the catalogue prefix about.
func (m *menu) explained(label string, value *string, options []form.Option, about string) form.Row {
	return form.Row{Label: m.t(label), Help: m.t(about + *value), Value: value, Options: options}
}

// options labels each value with its words under a catalogue prefix.
func (m *menu) options(prefix string, values ...string) []form.Option {
	var all []form.Option
	for _, value := range values {
		all = append(all, form.Option{Value: value, Label: m.t(prefix + value)})
	}
	return all
}

// field is a text field whose label, help and words while empty are under a catalogue prefix.
func (m *menu) field(prefix string, input *tui.Input) form.Row {
	return form.Row{
		Label:  m.t(prefix + "label"),
		Help:   m.t(prefix + "help"),
		Detail: m.t(prefix + "empty"),
		Input:  input,
	}
}

// item is a line of a list, whose label, detail and help are under a catalogue prefix.
func (m *menu) item(prefix string, open func()) form.Row {
	return form.Row{
		Label:  m.t(prefix + "label"),
		Detail: m.t(prefix + "detail"),
		Help:   m.t(prefix + "help"),
		Open:   open,
	}
}

// heading is a screen's title, and the gap below it.
func (m *menu) heading(key string, args ...any) []form.Row {
	return []form.Row{{Label: m.t(key, args...), Title: true}, {}}
}

// buttons send a form, or leave it.
func (m *menu) buttons(label string, send func()) form.Row {
	back := form.Button{Label: m.t("terminal.back"), Press: m.back}
	return form.Row{Buttons: []form.Button{{Label: m.t(label), Press: send}, back}}
}

// prose is a sentence among the rows, on as many as it needs.
func (m *menu) prose(key string, args ...any) []form.Row {
	return form.Prose(m.t(key, args...), m.frame().W)
}

// refuse shows why a form cannot be sent, and goes to the field at fault.
func (m *menu) refuse(err error, field *tui.Input) {
	m.outcome = outcome{err: err}
	m.focusOn(field)
}

func (m *menu) focusOn(field *tui.Input) {
	if i := slices.IndexFunc(m.rows(), func(row form.Row) bool { return row.Input == field }); i >= 0 {
		m.form.Focus(i)
	}
}
