package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// This file explains forms that may be right in themselves, but not where they stand.

func (x *expansion) misplacedf(form *syntax.Node, t *transformer, format string, args ...any) *source.Diagnostic {
	problem := source.Errorf(form.Span, format, args...)
	problem.Cause = &MisplacedError{Name: t.Name, Form: form, Within: x.within}
	return problem
}

// enclosing gives the library's name for the form around the current one, or "".
func (x *expansion) enclosing() string {
	if x.within == nil || x.within.Head() == nil {
		return ""
	}
	return x.libraryName(x.within.Head())
}

// misplaced explains the use of a core form that is not an expression.
func (x *expansion) misplaced(form *syntax.Node, t *transformer) error {
	switch {
	case t.Name == "else" && x.enclosing() == "if" && len(form.Items) == 2:
		return x.misplacedf(form, t, "if has no else keyword: its third part is the other branch").WithHint("write just %s", show(form.Items[1]))
	case t.core.belongs != "":
		problem := x.misplacedf(form, t, "%s belongs only %s", t.Name, t.core.belongs)
		if form.QuoteMark() == "," {
			problem.Message = "a comma means unquote, which belongs only " + t.core.belongs
			problem.Hint = "separate items with spaces, not commas"
		}
		return problem
	case t.core.globalOnly:
		return x.misplacedf(form, t, "%s belongs at the top of a file, outside every other form", t.Name)
	}
	name := t.Name
	if fromLibrary(form) {
		name = form.Mark.Macro()
	}
	problem := x.misplacedf(form, t, "%s can't stand where a value is needed", name)
	enclosing := x.enclosing()
	if enclosing == "if" && slices.ContainsFunc(x.within.Items[2:], func(branch *syntax.Node) bool { return branch.Span == form.Span }) {
		problem.Message = name + " can't be a branch of if"
	}
	problem.Details = []string{"a definition belongs at the top of a file or in a body, such as that of a procedure, let or cond clause"}
	switch {
	case enclosing == "begin":
		problem.Hint = "write (let () ...) in place of (begin ...)"
	case t.Name != "define" || len(form.Items) != 3 || !form.Items[1].IsIdentifier() || form.Mark != nil:
	case x.resolve(form.Items[1]).origin != free:
		problem = problem.WithHint("for a new name use (let ([%[1]s]) ...); to change the old one, (set! %[1]s)", showAll(form.Items[1:]))
	default:
		problem = problem.WithHint("use let: (let ([%s]) ...)", showAll(form.Items[1:]))
	}
	return problem
}

// formAsValue explains the name of a form that stands outside brackets.
func (x *expansion) formAsValue(name *syntax.Node, t *transformer) error {
	switch {
	case t.Name == "...":
		return x.misplacedf(name, t, "... stands for code that is not written yet; it has a meaning only %s", t.core.belongs)
	case t.core != nil && t.core.belongs != "":
		return x.misplaced(name, t)
	}
	problem := x.misplacedf(name, t, "%s is a form, not a procedure or a value, so it must come right after an opening bracket", show(name))
	problem.Details = t.usageLines()
	isArgument := x.within != nil && slices.Contains(x.within.Items[1:], name)
	if t.core == nil || (t.Name != "and" && t.Name != "or") || !isArgument {
		return problem
	}
	switch parts := x.within.Items; x.enclosing() {
	case "apply":
		if len(parts) == 3 && parts[1] == name {
			problem = problem.WithHint("use %[1]smap: (%[1]smap values %[2]s)", t.Name, show(parts[2]))
		}
	case "foldl", "foldr", "fold", "fold-left", "fold-right", "reduce":
		problem = problem.WithHint("use %[1]smap, or pass (lambda (a b) (%[1]s a b))", t.Name)
	case "map":
		problem = problem.WithHint("pass a procedure, such as (lambda (a b) (%s a b))", t.Name)
	default:
		if len(parts) == 3 && parts[1] == name && x.isCall(parts[0]) {
			return problem.WithHint("write (%s %s %s)", t.Name, show(parts[0]), show(parts[2]))
		}
		return problem
	}
	problem.Message, problem.Details = t.Name+" is a form, not a procedure, so it can't be passed to "+x.enclosing(), nil
	return problem
}

// noResult explains a body that does not end in an expression.
func (b *block) noResult(last *syntax.Node) error {
	problem := source.Errorf(last.Span, "a body must end with an expression that gives its result, but this one ends with a definition")
	if b.last == nil {
		problem.Message = "a body must end with an expression that gives its result, but this one is empty"
	}
	problem.Cause = &MisplacedError{Name: "define", Form: last, Within: b.within}
	return problem
}
