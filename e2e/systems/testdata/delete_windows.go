package added

import _ "unsafe" // for linkname

// This file is added to a package's tests. Wine 8 lacks the call with which os.RemoveAll deletes, so Go has to
// use the older one.

//go:linkname useOlderCall internal/syscall/windows.TestDeleteatFallback
var useOlderCall bool

func init() { useOlderCall = true }
