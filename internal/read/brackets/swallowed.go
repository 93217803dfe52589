package brackets

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// Swallowed gives the definitions inside a top-level one that start no further right than it does.
// If the first of them follows an expression, the bracket that should come before it was put at the end.
func Swallowed(form *tree.Node) (inner []*tree.Node) {
	isDefinition := func(n *tree.Node) bool { return strings.HasPrefix(n.Head(), "define") || n.Head() == "struct" }
	if !isDefinition(form) || !form.Closed {
		return nil
	}
	_, margin := form.Position()
	for list := form; inner == nil && list != nil && list.IsList(); {
		var previous *tree.Node
		for i, part := range list.Parts() {
			startsLine := i > 0 && strings.ContainsAny(form.File.Text[previous.End:part.Start], "\r\n")
			if startsLine && isDefinition(part) && (inner != nil || i > 2 && !isDefinition(previous) || i > 1 && list != form) {
				if _, column := part.Position(); column <= margin {
					inner = append(inner, part)
				}
			}
			previous = part
		}
		list = previous
	}
	return inner
}

// ClosedTooLate explains a form that has swallowed a definition, and moves the brackets.
func ClosedTooLate(form, swallowed *tree.Node) *source.Diagnostic {
	siblings := slices.DeleteFunc(slices.Clone(swallowed.Parent.Items), (*tree.Node).IsComment)
	end := siblings[slices.Index(siblings, swallowed)-1].After("").Span
	closers, fix := "", source.Fix{}
	for list := swallowed.Parent; list != form.Parent; list = list.Parent {
		closer := source.Span{File: form.File, Start: list.End - 1, End: list.End}
		closers, fix = closers+closer.Text(), append(fix, closer.Replace(""))
	}
	missing := "a " + closers + " is"
	if len(closers) > 1 {
		missing = closers + " is"
	}
	problem := source.Errorf(end, "%s missing here, so the definition on line %d is inside the one on line %d", missing, swallowed.Line(), form.Line())
	problem.Related = []source.Label{{Span: form.First(), Text: "opens here"}, {Span: fix[len(fix)-1].Span, Text: "closes only here"}}
	return problem.WithHint("move the %s from line %d to here", closers, fix[len(fix)-1].Span.Line()).WithFix(append(fix, end.Replace(closers))...)
}
