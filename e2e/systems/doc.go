// Package systems runs the builds for other systems: Windows's under Wine, and arm64's under qemu.
// docs/development/systems.md says what these tests can and cannot show.
package systems
