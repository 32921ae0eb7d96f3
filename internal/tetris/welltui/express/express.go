// Package express answers known keys on the goroutine that reads them.
//
// The screen library passes each key through four goroutines, which takes
// several times as long as moving a piece and drawing it. A Lane stands between
// the terminal and the library and parses nothing itself: it learns what some
// bytes mean from the event that the library made of them the first time.
//
// Keys must keep their order, so the lane is used only while the library holds
// no earlier input. To know that, it puts a numbered marker after all that it
// passes on, and waits for the newest marker to come out as an event.
package express

import (
	"bytes"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/gdamore/tcell/v3"
)

// A marker is a key, in the kitty protocol's form, from the end of Unicode's private planes.
const (
	firstMarker = 0x10f000
	markers     = 0x800
	markerSize  = len("\x1b[1110016u")
)

const maxKnown = 256

// Lane is the short way for keys, each of which means a T.
type Lane[T any] struct {
	tcell.Tty
	answer func(T) bool

	mu       sync.Mutex
	known    map[string]T
	newest   rune   // the marker last sent
	clear    bool   // the library holds no input
	unclosed []byte // the start of a sequence whose end has not come
	pasting  bool
	lesson   []byte // the input before the newest marker, if the library held nothing else
	events   int    // since the last marker came out
	meaning  *T     // of the last of them
}

// New makes a lane. It calls answer, on a goroutine of the library's, with what
// a known key means. If answer returns false, the key takes the usual way.
func New[T any](answer func(T) bool) *Lane[T] {
	return &Lane[T]{answer: answer, known: map[string]T{}, clear: true}
}

// Wrap puts the lane in front of a terminal.
func (l *Lane[T]) Wrap(tty tcell.Tty) tcell.Tty {
	l.Tty = quicken(tty)
	return l
}

// Read gives the library the input that the lane does not answer.
func (l *Lane[T]) Read(p []byte) (int, error) {
	for {
		n, err := l.Tty.Read(p[:len(p)-markerSize])
		if n == 0 || err != nil {
			return n, err
		}
		if meaning, ok := l.recall(p[:n]); !ok || !l.answer(meaning) {
			return len(l.mark(p[:n])), nil
		}
	}
}

func (l *Lane[T]) recall(input []byte) (meaning T, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	meaning, ok = l.known[string(input)]
	return meaning, ok && l.clear && !l.pasting
}

// mark appends a marker to the input, unless that would cut into a sequence.
func (l *Lane[T]) mark(input []byte) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lesson = nil
	if l.clear && !l.pasting {
		l.lesson = bytes.Clone(input)
	}
	l.clear, l.newest = false, firstMarker+(l.newest+1)%markers
	if l.unclosed = unclosed(append(l.unclosed, input...)); len(l.unclosed) > 0 {
		return input
	}
	return fmt.Appendf(input, "\x1b[%du", l.newest)
}

// unclosed gives the start of the escape sequence or character in which input ends, if it ends in one.
func unclosed(input []byte) []byte {
	if at := bytes.LastIndexByte(input, '\x1b'); at >= 0 && !closed(input[at+1:]) {
		return input[at:min(at+2, len(input))]
	}
	for at := len(input) - 1; at >= max(len(input)-utf8.UTFMax, 0); at-- {
		if utf8.RuneStart(input[at]) && !utf8.FullRune(input[at:]) {
			return input[at:]
		}
	}
	return nil
}

// closed reports whether what follows an escape character holds the rest of its sequence.
func closed(rest []byte) bool {
	if len(rest) == 0 {
		return false
	}
	switch body := rest[1:]; rest[0] {
	case '[', 'O':
		// The Linux console's function keys start with two brackets.
		return bytes.ContainsFunc(body, func(r rune) bool { return r >= '@' && r <= '~' && r != '[' })
	case ']', 'P', 'X', '^', '_':
		return bytes.ContainsRune(body, '\a') // Its other ending has an escape character of its own.
	}
	return true
}

// Swallow must see each of the library's events, after the one before has been
// dealt with. It reports whether the event is a marker, which needs no answer.
func (l *Lane[T]) Swallow(event tcell.Event) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	var marker rune
	switch event := event.(type) {
	case *tcell.EventKey:
		marker, _ = utf8.DecodeRuneInString(event.Str())
	case *tcell.EventPaste:
		l.pasting = event.Start()
	}
	if marker < firstMarker || marker >= firstMarker+markers {
		l.events, l.meaning = l.events+1, nil
		return false
	}
	l.clear = marker == l.newest
	if l.clear && l.lesson != nil && l.events == 1 && l.meaning != nil && len(l.known) < maxKnown {
		l.known[string(l.lesson)] = *l.meaning
	}
	l.events = 0
	return true
}

// Teach says what the event that Swallow saw last means, for the next time that its bytes come.
func (l *Lane[T]) Teach(meaning T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.meaning = &meaning
}

// Forget unlearns every key.
func (l *Lane[T]) Forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.known)
	l.meaning = nil
}
