// Package build names the build of the running program.
package build

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Version is the module's version, as the Go tools stamped it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// Describe adds the compiler and the platform to the version.
func Describe() string {
	return fmt.Sprintf("%s (%s, %s/%s)", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
