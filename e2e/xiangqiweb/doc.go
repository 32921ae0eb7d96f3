// Package xiangqiweb tests the Xiangqi pages in Chromium, against real duel processes.
package xiangqiweb
