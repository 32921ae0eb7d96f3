package added

import "os"

// This file is added to package tui. Wine's console does not understand escape sequences, so the drawing goes
// past it, straight to the terminal. Keys, modes and the window's size still come from the console.

var drawing, _ = os.OpenFile("Z:"+os.Getenv("DUEL_TEST_TTY"), os.O_WRONLY, 0)

func (*terminal) Write(p []byte) (int, error) { return drawing.Write(p) }
