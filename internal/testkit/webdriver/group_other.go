//go:build !linux

package webdriver

import "os/exec"

// startGroup starts a command, and returns the way to end it. Its children are left to notice that.
func startGroup(cmd *exec.Cmd) (stop func(), err error) {
	return func() { _ = cmd.Process.Kill() }, cmd.Start()
}
