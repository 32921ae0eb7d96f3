package webdriver

import (
	"fmt"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/element"
)

// The keys that are no character, as WebDriver writes them.
const (
	Tab    = "\uE004"
	Enter  = "\uE006"
	Escape = "\uE00C"
	Left   = "\uE012"
	Up     = "\uE013"
	Right  = "\uE014"
	Down   = "\uE015"
)

type position struct{ X, Y int }

var (
	press   = object{"type": "pointerDown", "button": 0}
	release = object{"type": "pointerUp", "button": 0}
)

func keyDown(key rune) object { return object{"type": "keyDown", "value": string(key)} }

func keyUp(key rune) object { return object{"type": "keyUp", "value": string(key)} }

func moveTo(at position) object {
	return object{"type": "pointerMove", "x": at.X, "y": at.Y, "duration": 0}
}

// Click presses the middle of an element, with the mouse or a finger as the device has it.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.point(moveTo(p.find(selector+":not(:disabled)")), press, release)
}

// Drag drags from the middle of one element to another, and lets go a little off its middle, as people do.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	p.find(from)
	end := p.find(to)
	start := p.find(from)
	halfway := position{(start.X + end.X) / 2, (start.Y + end.Y) / 2}
	p.point(moveTo(start), press, moveTo(halfway), moveTo(position{end.X + 6, end.Y - 5}), release)
}

// Hold presses the middle of an element, and returns the way to let go.
func (p *Page) Hold(selector string) (letGo func()) {
	p.t.Helper()
	p.point(moveTo(p.find(selector)), press)
	return func() { p.point(release) }
}

// Press presses keys, which are characters or this package's constants.
func (p *Page) Press(keys string) {
	p.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, keyDown(key), keyUp(key))
	}
	p.typeKeys(actions...)
}

// Clipboard pastes into a field that it makes for the purpose, and returns the text.
func (p *Page) Clipboard() string {
	p.t.Helper()
	const control = '\uE009'
	Eval[any](p, `(window.pasted = document.body.appendChild(document.createElement("textarea"))).focus()`)
	p.typeKeys(keyDown(control), keyDown('v'), keyUp('v'), keyUp(control))
	p.Until("pasted.value")
	return Eval[string](p, "pasted.remove(), pasted.value")
}

// Fill clicks a field, and types over its text.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	// A second click does a field no harm, so one that has missed is made again.
	focused := testkit.Eventually(func() bool {
		p.Click(selector)
		return p.hasFocus(selector)
	})
	if !focused {
		p.t.Fatalf("%s never takes the focus", selector)
	}
	Eval[any](p, "document.activeElement.select()")
	p.Press(text)
}

// TabTo presses Tab until an element has the focus.
func (p *Page) TabTo(selector string) {
	p.t.Helper()
	const maxPresses = 60
	p.Wait(selector)
	for range maxPresses {
		if p.hasFocus(selector) {
			return
		}
		p.Press(Tab)
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}

func (p *Page) hasFocus(selector string) bool {
	p.t.Helper()
	return Eval[bool](p, fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

// aim is a script that brings an element into view, and notes its middle. It is true once the element has stood
// still for a moment, and a press there would not be the second half of a double tap, which the pages drop.
const aim = `(element => {
	if (!element) return false;
	element.scrollIntoView({block: "nearest"});
	const box = element.getBoundingClientRect();
	const X = Math.round(box.x + box.width / 2), Y = Math.round(box.y + box.height / 2);
	if (window.aim?.X !== X || aim.Y !== Y) window.aim = {X, Y, since: Date.now()};
	const tap = JSON.parse(sessionStorage["duel.tap"] ?? "{}");
	const doubles = Date.now() - tap.at < 500 && Math.hypot(tap.x - X, tap.y - Y) < 25;
	return box.width > 0 && Date.now() - aim.since > 150 && !doubles;
})(%s)`

func (p *Page) find(selector string) position {
	p.t.Helper()
	p.Until(fmt.Sprintf(aim, element.First(selector)))
	return Eval[position](p, "aim")
}

func (p *Page) point(actions ...object) {
	p.t.Helper()
	kind := "mouse"
	if p.touch {
		kind = "touch"
	}
	source := object{"type": "pointer", "id": kind, "parameters": object{"pointerType": kind}, "actions": actions}
	p.must(p.session.perform(source))
}

func (p *Page) typeKeys(actions ...object) {
	p.t.Helper()
	p.must(p.session.perform(object{"type": "key", "id": "keyboard", "actions": actions}))
}
