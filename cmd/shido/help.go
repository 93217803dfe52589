package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shido-scheme/shido/internal/base/term"
)

const helpWidth = 80

// addGroup puts commands under one heading of the help, and gives the group's name.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) string {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, command := range commands {
		command.GroupID = heading
	}
	root.AddCommand(commands...)
	return heading
}

// cobraSummaries words the commands that cobra adds as the others are worded.
var cobraSummaries = map[string]string{
	"help":       "Show a command's help",
	"completion": "Write the script that completes shido's commands in a shell",
}

func writeHelp(command *cobra.Command, _ []string) {
	out, root := command.OutOrStdout(), command.Root()
	if strings.Contains(command.CommandPath(), " completion") { // cobra has laid these out
		fmt.Fprint(out, command.Long, "\n", command.UsageString())
		return
	}
	fmt.Fprintln(out, strings.Join(term.Wrap(command.Long, helpWidth), "\n"))
	fmt.Fprintf(out, "\nUsage:\n  %s\n", command.UseLine())
	if command == root {
		fmt.Fprintln(out, "  shido COMMAND ...")
	}
	if command.HasExample() {
		fmt.Fprintf(out, "\nExamples:\n%s\n", command.Example)
	}
	for _, group := range command.Groups() {
		writeCommands(out, group, command.Commands())
	}
	writeFlags(out, "Flags:", command.LocalNonPersistentFlags())
	writeFlags(out, "Flags that every command takes:", root.PersistentFlags())
	if command == root {
		fmt.Fprintln(out, "\nshido COMMAND --help says more about a command.")
	}
}

func writeCommands(out io.Writer, group *cobra.Group, commands []*cobra.Command) {
	fmt.Fprintf(out, "\n%s\n", group.Title)
	for _, command := range commands {
		summary, isCobras := cobraSummaries[command.Name()]
		if !isCobras {
			summary = command.Short
		}
		if command.GroupID == group.ID {
			fmt.Fprintf(out, "  %-10s  %s\n", command.Name(), summary)
		}
	}
}

func writeFlags(out io.Writer, heading string, flags *pflag.FlagSet) {
	const margin = 26 // a longer name has a line to itself
	fmt.Fprintf(out, "\n%s\n", heading)
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "      " + synopsis(flag)
		if flag.Shorthand != "" {
			name = "  -" + flag.Shorthand + ", " + synopsis(flag)
		}
		if len(name)+2 > margin {
			fmt.Fprintln(out, name)
			name = ""
		}
		for _, line := range term.Wrap(meaning(flag), helpWidth-margin) {
			fmt.Fprintf(out, "%-*s%s\n", margin, name, line)
			name = ""
		}
	})
}

// synopsis gives a flag as it is used, such as --depth N.
func synopsis(flag *pflag.Flag) string {
	value, _ := pflag.UnquoteUsage(flag)
	return strings.TrimSpace("--" + flag.Name + " " + value)
}

func meaning(flag *pflag.Flag) string {
	_, text := pflag.UnquoteUsage(flag)
	switch {
	case flag.Name == "help":
		return "show this help"
	case flag.Name == "version":
		return "show shido's version"
	case slices.Contains([]string{"", "[]", "false", "true"}, flag.DefValue):
		return text
	}
	return text + " (default " + flag.DefValue + ")"
}
