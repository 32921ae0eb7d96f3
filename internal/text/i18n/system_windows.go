package i18n

import "golang.org/x/sys/windows"

// systemTags are the display languages. The user's locale only says how dates and numbers are written.
func systemTags() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	return tags
}

// Windows has numbers of its own for these.
func init() {
	usualCauses[windows.ERROR_DISK_FULL] = "profile.cause.full"
	usualCauses[windows.ERROR_HANDLE_DISK_FULL] = "profile.cause.full"
	usualCauses[windows.ERROR_WRITE_PROTECT] = "profile.cause.read_only"
}
