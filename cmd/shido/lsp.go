package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/tools/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, over standard input and output",
		Long: "lsp is the language server that an editor starts: mistakes while typing, help, completion, " +
			"navigation, renaming and indenting. It has nothing to configure, and runs no program.",
		Args: takes(0, 0, "flags"),
		RunE: func(command *cobra.Command, _ []string) error {
			if isTerminal(os.Stdin) {
				fmt.Fprintln(os.Stderr, "shido lsp is for an editor to start, and now waits for one. Ctrl-D ends it.")
			}
			if !lsp.Serve(command.Context(), a.stdin, os.Stdout, files.Local(), version()) {
				return exitWith(statusError)
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "changes nothing; some editors always pass it")
	return command
}
