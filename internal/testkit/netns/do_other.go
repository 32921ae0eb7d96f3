//go:build !linux

package netns

// Do is never reached here, because [New] skips the test.
func (m *Machine) Do(func()) { m.t.Fatal("network namespaces need Linux") }
