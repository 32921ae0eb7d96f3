package command

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

var getConsoleProcessList = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

// OwnsWindow reports whether a window was opened for this program, and closes with it. That is so after a
// double-click in Explorer, in a browser's list of downloads, or in a program that shows zip files.
func OwnsWindow() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && (mousetrap.StartedByExplorer() || isAloneInConsole())
}

// isAloneInConsole is false in a shell's window, since the shell is there too.
func isAloneInConsole() bool {
	var process uint32
	count, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&process)), 1)
	return count == 1
}

// IsBrokenPipe reports whether a write failed because its reader has gone.
func IsBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

// Files gives the paths that the arguments stand for. Windows's shells leave wildcards to the program.
func Files(args []string) (paths []string) {
	for _, arg := range args {
		// The backslash at the end of "C:\My games\" turns the closing quote into a part of the argument.
		paths = append(paths, expand(strings.TrimSuffix(arg, `"`))...)
	}
	return paths
}

// expand takes * and ? in a path's last part, and ignores case. A pattern that nothing fits stays as it is.
func expand(path string) (paths []string) {
	dir, pattern := filepath.Split(path)
	if !strings.ContainsAny(pattern, "*?") {
		return []string{path}
	}
	pattern = strings.ReplaceAll(strings.ToLower(pattern), "[", "[[]") // A bracket is an ordinary character here.
	files, _ := os.ReadDir(filepath.Clean(dir))
	for _, file := range files {
		if fits, _ := filepath.Match(pattern, strings.ToLower(file.Name())); fits {
			paths = append(paths, dir+file.Name())
		}
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}
