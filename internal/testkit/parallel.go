package testkit

import (
	"flag"
	"runtime"
	"strconv"
)

// RunAtOnce lets at least so many parallel tests run together, where go test allows one for each
// processor. It is for the TestMain of a package whose tests mostly wait. The -parallel flag overrules it.
func RunAtOnce(tests int) {
	// The command line is parsed after this. Only outside a test is there no such flag.
	_ = flag.Set("test.parallel", strconv.Itoa(max(tests, runtime.GOMAXPROCS(0))))
}
