// Duel-hub is a server at which players of duel meet, from any network.
package main

import (
	"os"

	"github.com/duel/duel/internal/hub/hubcli"
)

func main() { os.Exit(hubcli.Main(os.Args[1:])) }
