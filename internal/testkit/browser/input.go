package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit/element"
)

const dragSteps = 3

type position struct{ X, Y float64 }

// Click presses the middle of an element, with the mouse or a finger as the device has it. If the element moves
// away or is drawn anew just then, as when a line of text comes above it, the page sees no click, and the press is
// made again.
func (p *Page) Click(selector string) {
	p.t.Helper()
	selector += ":not(:disabled)"
	for range maxPresses {
		at := p.find(selector)
		p.avoidDoubleTap(at)
		p.Until(fmt.Sprintf(followPress, element.First(selector)))
		if p.device.Touch {
			p.do(chromedp.TapXY(at.X, at.Y))
		} else {
			p.do(chromedp.MouseClickXY(at.X, at.Y))
		}
		if await[string](p, pressOutcome) == "hit" {
			return
		}
	}
	p.t.Fatalf("no press reaches %s", selector)
}

const maxPresses = 5

// followPress is a script that follows the next press on an element, and hides it from the page once it misses.
// A control is hit by the click at the end of the press. A board or a touch button is hit by its start.
const followPress = `(() => {
	window.followedPress?.listeners.abort();
	const press = window.followedPress = {state: "awaited", listeners: new AbortController()};
	const options = {capture: true, signal: press.listeners.signal};
	const listen = (kind, listener) => addEventListener(kind, listener, options);
	let element;

	function isOnElement({clientX: x, clientY: y}) {
		const box = element?.getBoundingClientRect();
		return box && x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;
	}

	listen("pointerdown", event => {
		if (press.state !== "awaited") return;
		element = %s;
		if (!isOnElement(event)) press.state = "missed";
		else press.state = element.closest("button:not([data-point]), a, label, summary, input") ? "down" : "hit";
	});
	listen("click", event => {
		if (press.state === "down") press.state = isOnElement(event) ? "hit" : "missed";
	});
	for (const kind of ["pointerdown", "pointerup", "click"]) {
		listen(kind, event => {
			if (press.state === "down" || press.state === "hit") return;
			event.preventDefault();
			event.stopImmediatePropagation();
		});
	}
	return true;
})()`

// pressOutcome is a script that says "hit" or "missed". A press that has brought another page has hit. One whose click
// does not come within a second has missed, and a click that is later still is hidden.
const pressOutcome = `(press => {
	if (!press) return "hit";
	if (press.state === "hit" || press.state === "missed") return press.state;
	press.deadline ??= performance.now() + 1000;
	if (performance.now() > press.deadline) press.state = "missed";
})(window.followedPress)`

// avoidDoubleTap waits until a click at a position would not count as the second half of a double tap,
// which the pages drop.
func (p *Page) avoidDoubleTap(at position) {
	p.t.Helper()
	p.Until(fmt.Sprintf(`(tap => !(Date.now() - tap.at < 500 && Math.hypot(tap.x - %f, tap.y - %f) < 25))(
		JSON.parse(sessionStorage["duel.tap"] ?? "{}"))`, at.X, at.Y))
}

// DoubleClick presses the middle of an element twice with the mouse.
func (p *Page) DoubleClick(selector string) {
	p.t.Helper()
	at := p.find(selector + ":not(:disabled)")
	p.avoidDoubleTap(at)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

// Drag drags from the middle of one element to another, and lets go a little off its middle, as people do.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	end := p.find(to)
	start := p.find(from)
	p.avoidDoubleTap(start)
	end = position{end.X + 9, end.Y - 7}
	p.point(input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart, start)
	for step := 1.0; step <= dragSteps; step++ {
		at := position{start.X + (end.X-start.X)*step/dragSteps, start.Y + (end.Y-start.Y)*step/dragSteps}
		p.point(input.DispatchMouseEventTypeMouseMoved, input.DispatchTouchEventTypeTouchMove, at)
	}
	p.point(input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventTypeTouchEnd, end)
}

// Press presses keys, which are characters or the constants of chromedp/kb.
func (p *Page) Press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down := *events[0]
		up := *events[len(events)-1]
		if len(events) > 2 {
			// The character comes with the press, as from a keyboard, so that a page can prevent it.
			down.Text = events[1].Text
		}
		call(p, input.DispatchKeyEvent, down)
		call(p, input.DispatchKeyEvent, up)
	}
}

// Fill clicks a field and replaces its text, as pasting would.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Until("document.activeElement === " + element.First(selector) + " && !document.activeElement.select()")
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Freeze stops the page's scripts, as a phone does when its screen goes off, and returns the way to wake it.
func (p *Page) Freeze() (wake func()) {
	p.t.Helper()
	call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen})
	return func() {
		p.t.Helper()
		call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive})
	}
}

// find waits for an element, brings it into view and returns its middle.
func (p *Page) find(selector string) position {
	p.t.Helper()
	return await[position](p, `(element => {
		if (!element) return null;
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	})(`+element.First(selector)+")")
}

func (p *Page) point(mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType, at position) {
	p.t.Helper()
	if !p.device.Touch {
		call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: mouse, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1,
		})
		return
	}
	fingers := []*input.TouchPoint{}
	if touch != input.DispatchTouchEventTypeTouchEnd {
		fingers = append(fingers, &input.TouchPoint{X: at.X, Y: at.Y})
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: touch, TouchPoints: fingers})
}

func call[P, R any](p *Page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	run(p, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
