package hubapi

import (
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/net/address"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
)

// Address is a hub's, as a URL with no slash at its end. Empty means none.
type Address string

// ParseAddress reads a URL, or HOST[:PORT] for a hub without TLS. An invite link will do.
func ParseAddress(text string) (Address, error) {
	bad := i18n.Errorf("hub.bad_address", "text", strconv.Quote(sanitize.Text(text)))
	unspaced := strings.Join(strings.Fields(address.Tidy(text)), "")
	rest, _, _ := strings.Cut(unspaced, "#")
	if !strings.Contains(rest, "://") {
		host, path, _ := strings.Cut(rest, "/")
		if ip := net.ParseIP(strings.Trim(host, "[]")); ip != nil {
			host = net.JoinHostPort(ip.String(), strconv.Itoa(DefaultPort))
		} else if !strings.Contains(host, ":") {
			host = net.JoinHostPort(host, strconv.Itoa(DefaultPort))
		}
		rest = "http://" + host + "/" + path
	}
	u, err := url.Parse(rest)
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", bad
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	if u.Port() != "" && (err != nil || port == 0) {
		return "", bad
	}
	path := strings.TrimRight(u.Path, "/")
	path = strings.TrimSuffix(path, "/"+RouteJoin)
	path = strings.TrimRight(path, "/")
	hub := (&url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: path}).String()
	if _, err := url.Parse(hub); err != nil {
		return "", bad
	}
	return Address(hub), nil
}

// ParseInvite reads a hub's invite link, or a pasted command that has --hub. It reports whether the text is either.
func ParseInvite(text string) (hub Address, code secure.Code, isHub bool, err error) {
	text = address.Tidy(text)
	var codeText string
	words := strings.Fields(strings.NewReplacer("--hub=", "--hub ", "--code=", "--code ").Replace(text))
	where := after(words, "--hub")
	before, fragment, isLink := strings.Cut(text, "/"+RouteJoin+"#")
	switch {
	case where != "":
		codeText = after(words, "--code")
		if codeText == "" {
			codeText = after(words, "join")
		}
	case isLink && before != "" && !strings.HasSuffix(before, ":/"):
		where = before[strings.LastIndexAny(before, " \t")+1:]
		codeText, err = url.PathUnescape(fragment)
		if err != nil {
			codeText = fragment
		}
	default:
		return "", "", false, nil
	}
	hub, err = ParseAddress(where)
	if err == nil && codeText != "" {
		code, err = secure.ParseCode(codeText)
	}
	return hub, code, true, err
}

// after is the word that follows another, unless that is a flag.
func after(words []string, word string) string {
	if i := slices.Index(words, word); i >= 0 && i+1 < len(words) && !strings.HasPrefix(words[i+1], "--") {
		return words[i+1]
	}
	return ""
}

// Hostname is the hub's name or IP address, without the port.
func (a Address) Hostname() string {
	u, err := url.Parse(string(a))
	if err != nil {
		return ""
	}
	return u.Hostname()
}

// IsSecure reports whether the hub is reached over TLS.
func (a Address) IsSecure() bool { return strings.HasPrefix(string(a), "https://") }

// URL is that of one of the hub's routes.
func (a Address) URL(route string) string { return string(a) + "/" + route }

// Link is the URL of a page that takes a code as its fragment.
func (a Address) Link(page string, code secure.Code) string {
	return a.URL(page) + "#" + url.PathEscape(string(code))
}

// Quoted is the address as one word of a shell command.
func (a Address) Quoted() string {
	if strings.ContainsAny(string(a), "[&;()*") { // Brackets are a pattern to zsh.
		return `"` + string(a) + `"`
	}
	return string(a)
}

// HostPort is the address as a listening event gives it.
func (a Address) HostPort() string {
	u, err := url.Parse(string(a))
	switch {
	case err != nil:
		return ""
	case u.Port() != "":
		return u.Host
	case u.Scheme == "https":
		return net.JoinHostPort(u.Hostname(), "443")
	}
	return net.JoinHostPort(u.Hostname(), "80")
}
