package refactor

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/internal/tools/format"
)

// define gives the edit that adds a function for the use of a node. It goes under
// the function that the node is in, and above any other form, which may call it at once.
func define(code *program.Program, user *tree.Node, heading, body string) source.Edit {
	form := outermost(user)
	_, column := form.Position()
	if form.Parent.Parent == nil {
		column = 1
	}
	margin := strings.Repeat(" ", column-1)
	definition := indented(margin + "(define " + heading + "\n" + body + ")")
	if definesFunction(code, form.Span) {
		return withRemark(form).After("\n\n" + definition)
	}
	return withComments(form).Before(strings.TrimLeft(definition, " ") + "\n\n" + margin)
}

func indented(definition string) string {
	text := tree.Read(&source.File{Text: definition})
	if edits, _ := format.Lines(text, 1, len(definition)); edits != nil {
		return edits.Apply().Text
	}
	return definition
}

// outermost gives the form around a node that stands directly in a file, a submodule or a library.
func outermost(node *tree.Node) *tree.Node {
	for !holdsDefinitions(node.Parent) {
		node = node.Parent
	}
	return node
}

func holdsDefinitions(node *tree.Node) bool {
	switch node.Head() {
	case "module", "module+", "module*":
		return holdsDefinitions(node.Parent)
	case "begin":
		return node.Parent.Head() == "define-library"
	}
	return node.Parent == nil
}

func definesFunction(code *program.Program, at source.Span) bool {
	return slices.ContainsFunc(code.Forms, func(form program.Form) bool {
		definition, ok := form.Node.(*core.Define)
		if !ok || definition.Span != at || definition.From != nil && !definition.From.Library {
			return false
		}
		_, isFunction := definition.Value.(*core.Lambda)
		return isFunction
	})
}

// withRemark takes in the comment that ends a form's last line.
func withRemark(form *tree.Node) source.Span {
	span, siblings := form.Span, form.Parent.Items
	if next := slices.Index(siblings, form) + 1; next < len(siblings) {
		if remark := siblings[next]; isLineComment(remark) && !strings.Contains(span.File.Text[span.End:remark.Start], "\n") {
			span.End = remark.End
		}
	}
	return span
}

// withComments takes in the lines of comment directly above a form.
func withComments(form *tree.Node) source.Span {
	span, siblings := form.Span, form.Parent.Items
	for _, above := range slices.Backward(siblings[:slices.Index(siblings, form)]) {
		line := span.File.Line(above.Line())
		if !isLineComment(above) || above.Line() != span.Line()-1 || strings.TrimSpace(span.File.Text[line.Start:above.Start]) != "" {
			break
		}
		span.Start = above.Start
	}
	return span
}

func isLineComment(node *tree.Node) bool { return strings.HasPrefix(node.Text(), ";") }
