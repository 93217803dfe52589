package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/tools/page"
)

// A presentation is a view that can be written as text, as JSON or as a page.
type presentation struct {
	view
	format choiceFlag
	output string
}

func (p *presentation) declare(command *cobra.Command) {
	p.view.declare(command)
	p.format = choice("text", "json", "html")
	command.Flags().Var(&p.format, "format", "what to write")
	outputFlag(command, &p.output)
}

// writers write one thing in each format.
type writers map[string]func(io.Writer) error

// present writes what a view came to, and then gives back the failure that ended it, if any.
func (a *app) present(p presentation, failure error, formats writers) error {
	return cmp.Or(a.writeOutput(p.output, formats[p.format.chosen], p.paths...), failure)
}

// presentFailure gives back a failure that left nothing to show. If a page was asked for, it
// writes one with the program's error, so that an old page does not pass for the new.
func (a *app) presentFailure(p presentation, failure error) error {
	if report := reportOf(failure); p.format.chosen == "html" && report != nil && report.Span.Known() {
		return a.present(p, failure, writers{"html": page.NewFrame(p.title(), report, nil).Write})
	}
	return failure
}
