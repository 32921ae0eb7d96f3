//go:build !unix

package term

import "syscall"

func ownSession() *syscall.SysProcAttr { return nil }
