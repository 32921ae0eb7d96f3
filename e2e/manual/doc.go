// Package manual holds the README, the docs and the help texts to what the programs do.
package manual
