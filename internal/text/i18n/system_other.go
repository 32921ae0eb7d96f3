//go:build !windows

package i18n

import "github.com/jeandeaual/go-locale"

func systemTags() []string {
	tags, _ := locale.GetLocales()
	return tags
}
