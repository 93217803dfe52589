package main

import (
	"path"
	"slices"

	"github.com/shido-scheme/shido/internal/tools/editor"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// addChecks gives a site a rubric's visible checks, and the files that the rubric hands out.
func (a *app) addChecks(setup *editor.Setup, rubricPath string) error {
	ctx, stop := a.interruptible()
	defer stop()
	assignment, err := a.openAssignment(ctx, rubricPath, marking.Options{})
	if err != nil {
		return err
	}
	if setup.Checks, err = assignment.Publish(ctx); err != nil {
		return a.asWrongUsage(err)
	}
	names := setup.Checks.Handouts
	if starter := setup.Checks.Starter; starter != "" && setup.Starters == nil {
		names = append([]string{starter}, names...)
	}
	for _, name := range names {
		if !slices.ContainsFunc(setup.Starters, func(file editor.File) bool { return path.Base(file.Name) == path.Base(name) }) {
			setup.Starters = append(setup.Starters, editor.File{Name: path.Base(name), Bytes: setup.Checks.Files[name]})
		}
	}
	return nil
}
