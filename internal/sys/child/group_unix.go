//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// startGroup gives the program a process group, so that a script's children end with it and the terminal's
// signals reach only the game.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, nil
}
