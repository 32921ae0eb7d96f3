package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// usageError marks an error as wrong usage, which has its own exit status.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// asUsage returns nil for nil.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// needs accepts exactly the named arguments, and names the one that is missing.
func needs(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return usagef("%s is missing", names[len(args)])
		case len(args) > len(names):
			return usagef("%q is one argument too many", args[len(names)])
		}
		return nil
	}
}

// clashingFlags finds the flags' names in cobra's complaint, which is hard to read.
var clashingFlags = regexp.MustCompile(`\[([^]]*)\] were all set`)

func checkFlagGroups(cmd *cobra.Command) error {
	err := cmd.ValidateFlagGroups()
	if clash := clashingFlags.FindStringSubmatch(fmt.Sprint(err)); clash != nil {
		return usagef("--%s cannot be used together: choose one", strings.ReplaceAll(clash[1], " ", " and --"))
	}
	return err
}

// choiceFlag adds a flag that takes one of a few words, and completes them. The default is what target holds.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	value := choice[T]{target: target}
	for _, word := range choices {
		value.words = append(value.words, string(word))
	}
	cmd.Flags().Var(value, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(value.words, cobra.ShellCompDirectiveNoFileComp))
}

type choice[T ~string] struct {
	target *T
	words  []string
}

func (c choice[T]) String() string { return string(*c.target) }
func (c choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c choice[T]) Set(word string) error {
	word = strings.ToLower(strings.TrimSpace(word))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	*c.target = T(word)
	return nil
}
