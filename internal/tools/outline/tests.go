package outline

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
)

// findTests gives each function the checks that name it.
func (o *Outline) findTests(code *program.Program) {
	functions := map[string]*Definition{}
	for _, d := range o.Definitions {
		if d.isTopLevel() && d.IsFunction {
			functions[d.Name] = d
		}
	}
	for _, form := range code.Forms {
		for use := range program.Uses(form.Node) {
			d := functions[use.Global.Name.String()]
			if use.Local != nil || d == nil || use.Global.Space.IsLibrary() {
				continue
			}
			if site := checkAround(use.Path); site != "" && (d.checks == nil || d.checks[len(d.checks)-1] != site) {
				d.checks, d.Tests = append(d.checks, site), d.Tests+1
			}
		}
	}
}

// checkAround gives the place of the innermost check on a path, or "".
func checkAround(path program.Path) string {
	for _, node := range slices.Backward(path) {
		if program.IsCheck(node) {
			return node.Place().Span.String()
		}
	}
	return ""
}

// RunTests runs the outlined file in a new session, and counts the checks that
// pass. If the run stops early, those that it did not reach have not passed.
func (o *Outline) RunTests(session *engine.Session, file *source.File) error {
	checks := map[string]tally.Runs{}
	tally.Of(session.Context()).Checks = checks
	_, err := session.RunFile(file, "test")
	for _, d := range o.Definitions {
		for _, site := range d.checks {
			if runs := checks[site]; runs.Started > 0 && runs.Passed == runs.Started {
				d.Passed++
			}
		}
	}
	o.ran = true
	return err
}
