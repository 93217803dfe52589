// Shido is a Scheme for people who learn and teach functional programming.
//
// Run it with no arguments for the REPL, or see shido --help.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	growStack(0)
	os.Exit(execute(os.Args[1:]))
}

// growStack makes Go's stack large at once. Each later doubling would look up every
// waiting function in the binary's tables, and start-up would pay for reading them in.
//
//go:noinline
func growStack(i int) byte {
	var room [40 << 10]byte
	return room[i]
}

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
	root.SetHelpFunc(writeHelp)
	root.SetArgs(args)
	root.SetOut(app.stdout)
	app.command, _, _ = root.Find(args) // the root itself takes any word that names no command
	return app.finish(root.Execute())
}
