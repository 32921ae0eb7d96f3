package cli

import "github.com/spf13/cobra"

// newCompletionCommand replaces cobra's own, which exits 0 for a shell that it does not know.
func newCompletionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:       "completion SHELL",
		Short:     "Print the tab completion script for bash, zsh, fish or powershell",
		Example:   "  source <(duel completion bash)\n  duel completion fish > ~/.config/fish/completions/duel.fish",
		Args:      needs("SHELL"),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch args[0] {
			case "bash":
				return cmd.Root().GenBashCompletionV2(a.stdout, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(a.stdout)
			case "fish":
				return cmd.Root().GenFishCompletion(a.stdout, true)
			case "powershell":
				return cmd.Root().GenPowerShellCompletionWithDesc(a.stdout)
			}
			return usagef("there is no completion for %q: choose bash, zsh, fish or powershell", args[0])
		},
	}
}
