// Package connect tests how real duel processes find, admit and refuse each other, alike for both games.
package connect
