package testkit

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// InsecureHost is the tests' browsers' name for 127.0.0.1. Under it, pages lack what plain HTTP on a network lacks.
const InsecureHost = "friend.test"

// FromAfar is an address as a friend on another machine has it: plain HTTP, and no secure context.
func FromAfar(url string) string { return strings.Replace(url, "127.0.0.1", InsecureHost, 1) }

var pageAddress = regexp.MustCompile(`(http://127\.0\.0\.1:\d+/\w+/(?:start|play|review|tetris))\n`)

// ServePage runs a command that serves a page to its own user, and returns the page's address.
func ServePage(t testing.TB, home string, args ...string) (*Process, string) {
	t.Helper()
	duel := StartCommand(t, Command(t, home, slices.Concat(args, []string{"--no-browser"})...))
	duel.await("a page's address", func() bool { return pageAddress.MatchString(duel.Stderr()) })
	return duel, pageAddress.FindStringSubmatch(duel.Stderr())[1]
}

// ScriptedHost runs a host that the test plays through --ui json, and returns its listening event.
func ScriptedHost(t testing.TB, home, game string, args ...string) (*Process, Event) {
	t.Helper()
	args = append([]string{game, "host", "--listen", "127.0.0.1:0", "--ui", "json"}, args...)
	host := StartCommand(t, Command(t, home, args...))
	return host, host.Expect("listening")
}
