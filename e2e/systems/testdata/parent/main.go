// Parent stands in for a shell or for Explorer, as its file's name says. It runs its arguments, and exits as they do.
package main

import (
	"os"
	"os/exec"
	"os/signal"
)

func main() {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // A shell outlives Ctrl-C.
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	_ = cmd.Run() // The exit status tells the same.
	os.Exit(cmd.ProcessState.ExitCode())
}
