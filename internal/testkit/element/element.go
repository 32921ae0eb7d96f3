// Package element finds a page's elements by their CSS selectors, in the same way for every browser.
package element

import (
	"encoding/json"
	"fmt"
	"testing"
)

// First is a JavaScript expression for the first element that matches, or null.
func First(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

// Texts is a JavaScript expression for the text of each element that matches.
func Texts(selector string) string {
	return "[...document.querySelectorAll(" + quote(selector) + ")].map(element => element.textContent)"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always has a JSON form.
	return string(quoted)
}

// Waits is the part of a driver's page that waits for elements.
type Waits struct {
	t     testing.TB
	until func(expression string)
}

// NewWaits takes the page's own way to wait for a JavaScript expression to be true.
func NewWaits(t testing.TB, until func(expression string)) Waits { return Waits{t, until} }

// Wait waits for an element.
func (w Waits) Wait(selector string) {
	w.t.Helper()
	w.until(First(selector))
}

// WaitGone waits until no element matches.
func (w Waits) WaitGone(selector string) {
	w.t.Helper()
	w.until("!" + First(selector))
}

// WaitText waits until one of the matching elements holds the text.
func (w Waits) WaitText(selector, text string) {
	w.t.Helper()
	w.until(fmt.Sprintf("%s.some(text => text.includes(%s))", Texts(selector), quote(text)))
}
