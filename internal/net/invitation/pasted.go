package invitation

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/duel/duel/internal/net/address"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
)

// tetrisPage finds the path of a link to a Tetris host's page.
var tetrisPage = regexp.MustCompile(`://[^/#]+/` + hubapi.Tetris + `(?:[?#]|$)`)

// hubPage finds a link to a hub's page for a tournament or for signing in: the hub, the page and the code.
var hubPage = regexp.MustCompile(`(\S*[^/\s])/(` + hubapi.RouteTournamentPage + `|` + hubapi.RouteSignInPage + `)#(.*)`)

// Pasted is what a friend has sent: a code, an address, or a link or a command of a host or a hub.
// What it does not say is empty.
type Pasted struct {
	Game string
	// Role is known from a game's command alone.
	Role transport.Role
	Code secure.Code

	// Address is a host's, in a form that [address.ParseTarget] reads.
	Address string
	Hub     hubapi.Address
	// Room is the ID of a game in the hub's lobby.
	Room string
	// Page is set if the code is no room's. It is [hubapi.RouteTournamentPage] or [hubapi.RouteSignInPage].
	Page string
	// Mailbox lists the servers where a code for the internet is found, if the host has chosen its own.
	Mailbox string

	// IsLinkOrCommand says that the text was a link or a command, and not a bare code or address.
	IsLinkOrCommand bool
}

// Parse takes letters and digits alone for a code if there are enough of them, and otherwise for a machine's name.
func Parse(text string) (Pasted, error) {
	var in Pasted
	text, in.Mailbox = cutMailbox(text)
	text = extractInvitation(text)
	tidy := address.Tidy(text)
	if parts := hubPage.FindStringSubmatch(tidy); parts != nil {
		return in, in.readHubPage(parts[1], parts[2], parts[3])
	}
	spaced := strings.NewReplacer("--code=", "--code ", "--room=", "--room ", "--tournament=", "--tournament ")
	words := strings.Fields(spaced.Replace(tidy))
	rest := in.readCommand(words)
	hub, code, isHub, err := hubapi.ParseInvite(text)
	if tournament := flagValue(words, "--tournament"); hub != "" && tournament != "" {
		return in, in.readHubPage(string(hub), hubapi.RouteTournamentPage, tournament)
	}
	switch bare, isFlag := strings.CutPrefix(rest, "--code"); {
	case isHub:
		in.Hub, in.Code, in.IsLinkOrCommand = hub, code, true
		return in, err
	case rest == "":
		return in, nil
	case isFlag || in.Game == "" && !strings.ContainsAny(rest, ".:/#") && !strings.Contains(rest, "--code"):
		// With a digit or a dash in it, a short word is likelier a mistyped code than a name.
		in.Code, err = secure.ParseCode(bare)
		if err == nil || isFlag || strings.ContainsAny(rest, "-0123456789") {
			return in, err
		}
	}
	return in, in.readAddress(rest)
}

// readCommand returns the words that follow a command's verb, or all of them.
func (in *Pasted) readCommand(words []string) string {
	verb := slices.IndexFunc(words, func(word string) bool { return word == "join" || word == "watch" })
	if verb < 1 {
		return strings.Join(words, " ")
	}
	in.IsLinkOrCommand = true
	if game := words[verb-1]; game == hubapi.Xiangqi || game == hubapi.Tetris {
		in.Game, in.Role = game, transport.Player
		if words[verb] == "watch" {
			in.Role = transport.Spectator
		}
	}
	in.Room = flagValue(words, "--room")
	return strings.Join(words[verb+1:], " ")
}

// flagValue is empty if the flag is not among the words.
func flagValue(words []string, flag string) string {
	if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}

func (in *Pasted) readHubPage(hub, page, code string) (err error) {
	in.Page, in.IsLinkOrCommand = page, true
	in.Hub, err = hubapi.ParseAddress(hub)
	if err != nil {
		return err
	}
	if unescaped, err := url.PathUnescape(code); err == nil { // A link escapes all letters but English ones.
		code = unescaped
	}
	in.Code, err = secure.ParseCode(code)
	return err
}

func (in *Pasted) readAddress(text string) error {
	target, code, err := address.ParseTarget(text)
	if err != nil {
		return err
	}
	in.Address, in.Code = target.String(), code
	if target.TLS {
		in.Address = "https://" + in.Address
	}
	if scheme, _, isLink := strings.Cut(strings.ToLower(text), "://"); isLink && in.Game == "" {
		in.IsLinkOrCommand, in.Game = true, hubapi.Xiangqi
		if strings.HasSuffix(scheme, datagramScheme) || tetrisPage.MatchString(text) {
			in.Game = hubapi.Tetris
		}
	}
	return nil
}
