//go:build !linux

package heap

// UseHugePages does nothing but on Linux.
func UseHugePages(int) {}
