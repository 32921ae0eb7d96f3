// Duel lets friends play Xiangqi or Tetris against each other over a network.
package main

import (
	"os"

	"github.com/duel/duel/internal/app/cli"
)

func main() { os.Exit(cli.Main(cli.Arguments(os.Args))) }
