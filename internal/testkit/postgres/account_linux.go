package postgres

import (
	"os"
	"syscall"
)

// nobody runs the server for root, whom PostgreSQL refuses.
const nobody = 65534

// serverAttributes also end the server when the tests die without cleaning up.
func serverAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return attributes
}

// handOver gives files to the account that runs the server.
func handOver(paths ...string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, path := range paths {
		if err := os.Chown(path, nobody, nobody); err != nil {
			return err
		}
	}
	return nil
}
