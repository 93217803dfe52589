package trace

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// RunFile runs a program once, and gives the trace of the form that fails or else of
// its last expression. The trace is nil if the program fails outside its own forms.
func RunFile(session *engine.Session, file *source.File, options Options) (*Trace, error) {
	f := fileRun{session: session, options: options}
	loaded, err := session.Load(file, engine.Policy{Form: f.expandAndRun})
	if err == nil && loaded.Module != nil {
		session.Enter(loaded.Module)
		err = f.runModule(loaded.Module)
		if main := loaded.Module.Submodule("main"); main != nil && err == nil {
			f.areTests = loaded.Module.Language.Title != ""
			err = f.runModule(main)
		}
	}
	switch {
	case err == nil && f.kept == nil:
		return nil, source.Errorf(source.Span{}, "%s has no expression to trace", file.Name).WithHint("add -e '(f 1 2)' or the like")
	case err != nil && (f.kept == nil || f.kept.Stopped == nil):
		return nil, err
	}
	return f.kept, err
}

type fileRun struct {
	session  *engine.Session
	options  Options
	kept     *Trace
	areTests bool // the forms that are left only run a teaching language's tests
}

func (f *fileRun) expandAndRun(form *syntax.Node) error {
	node, err := f.session.Expand(f.session.Scope(), form)
	if err != nil {
		return err
	}
	return f.run(node)
}

func (f *fileRun) runModule(module *expand.Module) error {
	err := f.session.Require(module.Requires)
	defer f.session.Begin(module)()
	for i := 0; i < len(module.Forms) && err == nil; i++ {
		err = f.run(module.Forms[i])
	}
	return err
}

func (f *fileRun) run(form core.Node) error {
	if define, defines := form.(*core.Define); defines {
		if _, isFunction := define.Value.(*core.Lambda); isFunction {
			_, err := f.session.RunNode(form)
			return err
		}
	}
	traced, err := Run(f.session, form, f.options)
	// A closing (newline) is not what the reader means by the last expression.
	isDull := traced.Result == value.Void && traced.Top.IsExpression && len(traced.Top.Calls) == 0
	switch {
	case f.areTests && (err != nil || !isDull && !f.hasCalls()):
		f.kept, traced.Top.Name = traced, "the tests"
	case !f.areTests && (err != nil || isExpression(form) && (!isDull || f.kept == nil)):
		f.kept = traced
	}
	return err
}

// hasCalls reports whether the trace that is kept shows more than a value.
func (f *fileRun) hasCalls() bool {
	return f.kept != nil && (!f.kept.Top.IsExpression || len(f.kept.Top.Calls) > 0)
}

func isExpression(form core.Node) bool {
	if begin, isBegin := form.(*core.Begin); isBegin {
		return len(begin.Forms) > 0 && isExpression(begin.Forms[len(begin.Forms)-1])
	}
	_, defines := form.(*core.Define)
	return !defines
}
