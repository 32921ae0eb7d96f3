package i18n

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
)

// Cause drops the operation and the path from the error of a file or a program, for a sentence that
// names the file itself.
func Cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*exec.Error](err); ok {
		return failed.Err
	}
	return err
}
