package hubcli

import (
	"errors"
	"regexp"
	"strings"

	"github.com/duel/duel/internal/hub/store"
)

// passwords finds them in the forms that a database's address can have, well made or not.
var passwords = regexp.MustCompile(`(?i)(://[^:/@\s]*:)\S*(@)|(password=)[^\s&]*`)

// withoutPasswords is for text that may quote the command line.
func withoutPasswords(text string) string {
	return passwords.ReplaceAllString(text, "${1}${3}…${2}")
}

// checkDatabase keeps a mistyped address from becoming the name of a SQLite file, password and all.
func checkDatabase(address string) error {
	if !store.IsPostgres(address) && (strings.Contains(address, "://") || passwords.MatchString(address)) {
		return errors.New("--database is neither a file nor a PostgreSQL address: write it as postgres://USER:PASSWORD@HOST:PORT/NAME")
	}
	return nil
}

// showDatabase names a database for the operator.
func showDatabase(address string) string {
	if store.IsPostgres(address) {
		return "PostgreSQL"
	}
	return address
}
