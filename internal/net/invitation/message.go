package invitation

import (
	"regexp"
	"strings"

	"github.com/duel/duel/internal/net/address"
)

var (
	// This is the shape of a code that duel or a hub has made.
	codeAlone = regexp.MustCompile(`^\s*(?i:HUB-|[1-9][0-9]{1,2}-)?[0-9A-Za-z]{3}(?:-[0-9A-Za-z]{3}){2}\s*$`)
	// In capitals and in its own alphabet, a code is told from a machine's name even without its dashes.
	undashedCode = regexp.MustCompile(`^\s*(?:HUB ?|[1-9][0-9]{1,2} )?(?:[0-9A-HJKMNP-TV-Z]{3} ?){3}\s*$`)
	// A word goes on for as long as a machine's name, an address or a longer code could.
	word            = regexp.MustCompile(`[\w-]+(?:[./]+[\w-]+|:\d+\b)*`)
	invitationStart = regexp.MustCompile(`duel (?:xiangqi|tetris|join) |(?:https?|duel)://`)
	link            = regexp.MustCompile(`(?:https?|duel)://[!#-&*-;=?-~]+`)
	// Chat programs make one dash of two, and curl the quotes.
	mailboxFlag = regexp.MustCompile(`\s(?:--|—|–)mailbox(?:=|\s+)["'“‘]?([!#-&(-~]+)["'”’]?`)
)

// LooksLikeCode tells a code that duel has made from a host's name.
func LooksLikeCode(text string) bool {
	return codeAlone.MatchString(text) || undashedCode.MatchString(text)
}

// IsCodeAlone reports whether the text gives a code and no place, with or without a friend's words around it.
func IsCodeAlone(text string) bool {
	in, err := Parse(text)
	if err == nil && in.IsLinkOrCommand {
		return in.Code != "" && in.Address == "" && in.Hub == ""
	}
	text, _ = cutMailbox(text)
	return LooksLikeCode(extractInvitation(text))
}

// cutMailbox takes the --mailbox flag out of a command, and returns its value.
func cutMailbox(text string) (rest, mailbox string) {
	tidy := address.Tidy(text)
	flag := mailboxFlag.FindStringSubmatch(tidy)
	if flag == nil {
		return text, ""
	}
	return strings.Replace(tidy, flag[0], " ", 1), strings.TrimRight(flag[1], ".,;!?)`")
}

// extractInvitation cuts a code, a link or a command out of a friend's message.
func extractInvitation(text string) string {
	tidy := address.Tidy(text)
	start, end, found := findCode(tidy)
	if !found {
		return extractLink(text)
	}
	if strings.Contains(tidy[end:], "--") { // Flags follow, so the command goes on.
		return text
	}
	before := tidy[:start]
	if at := invitationStart.FindStringIndex(before); at != nil {
		return tidy[at[0]:end]
	}
	if strings.Contains(before, "--") || strings.HasSuffix(before, "#") {
		return tidy[:end]
	}
	return tidy[start:end]
}

// extractLink is for a message about an open game, or about one whose code the host has made up.
func extractLink(text string) string {
	tidy := address.Tidy(text)
	found := link.FindString(tidy)
	isCommand := strings.Contains(tidy, " --") || !strings.HasPrefix(found, invitationStart.FindString(tidy))
	// What follows a link that stands first may be the rest of its code, typed with spaces.
	mayGoOn := strings.HasPrefix(tidy, found) && strings.Contains(found, "#")
	if found == "" || isCommand || mayGoOn {
		return text
	}
	return strings.TrimRight(found, ".,;!?")
}

// findCode prefers a code in capitals, as duel shows one, since words such as "one-two-six" have the same shape.
func findCode(text string) (start, end int, found bool) {
	for _, at := range word.FindAllStringIndex(text, -1) {
		candidate := text[at[0]:at[1]]
		if codeAlone.MatchString(candidate) && (!found || candidate == strings.ToUpper(candidate)) {
			start, end, found = at[0], at[1], true
		}
	}
	return start, end, found
}
