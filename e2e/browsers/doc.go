// Package browsers plays the web pages in Firefox and in WebKit, against real duel and duel-hub processes.
package browsers
