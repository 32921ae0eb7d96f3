//go:build !linux

package postgres

import "syscall"

func serverAttributes() *syscall.SysProcAttr { return nil }

func handOver(...string) error { return nil }
