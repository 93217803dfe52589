// Shido is a Scheme for people who learn and teach functional programming.
//
// Run it with no arguments for the REPL, or see shido --help.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() { os.Exit(execute(os.Args[1:])) }

// execute runs a command line, and gives the exit status.
func execute(args []string) int {
	prepareProcess()
	app := newApp()
	root := app.rootCommand()
	addGroup(root, "For writing a program:", app.editCommand(), app.checkCommand(), app.testCommand(), app.fmtCommand())
	addGroup(root, "For designing one, and seeing how it works:", app.outlineCommand(), app.stubCommand(), app.extractCommand(),
		app.traceCommand(), app.stepCommand(), app.drawCommand(), app.whyCommand())
	addGroup(root, "For teachers:", app.siteCommand(), app.gradeCommand(), app.autograderCommand())
	tools := addGroup(root, "For editors and shells:", app.lspCommand())
	root.SetHelpCommandGroupID(tools)
	root.SetCompletionCommandGroupID(tools)
	cobra.EnableCommandSorting = false
	root.SetArgs(args)
	root.SetOut(app.stdout)
	return app.finish(root.Execute())
}

// addGroup puts commands under one heading of the help, and gives the group's name.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) string {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, command := range commands {
		command.GroupID = heading
	}
	root.AddCommand(commands...)
	return heading
}
