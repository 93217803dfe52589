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
	for _, command := range []func() *cobra.Command{
		app.drawCommand,
		app.outlineCommand,
		app.stubCommand,
		app.extractCommand,
		app.stepCommand,
		app.checkCommand,
		app.fmtCommand,
		app.lspCommand,
		app.editCommand,
		app.siteCommand,
		app.testCommand,
		app.traceCommand,
		app.whyCommand,
		app.gradeCommand,
		app.autograderCommand,
	} {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	root.SetOut(app.stdout)
	return app.finish(root.Execute())
}
