package i18n

import (
	"os/exec"
	"runtime"
	"strings"
)

// System is the language of the user's operating system account.
func System() Lang {
	if runtime.GOOS == "darwin" {
		// The library cuts zh-Hant-TW down to zh, which would mean Simplified.
		list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
		return fromAppleLanguages(string(list))
	}
	return Match(systemTags()...)
}

// fromAppleLanguages reads a property list such as ("zh-Hant-TW", en).
func fromAppleLanguages(list string) Lang {
	return Match(strings.NewReplacer("(", "", ")", "", `"`, "").Replace(list))
}
