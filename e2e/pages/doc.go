// Package pages tests every web page in one Chromium, against real duel and duel-hub processes.
package pages
