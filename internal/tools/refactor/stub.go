// Package refactor has the edits of top-down design: write the stub of a wished-for
// function, and extract an expression into a function. Neither runs the program.
package refactor

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// A Stub is the definition of a wished-for function, with its body left open.
type Stub struct {
	Name, Heading string
	Uses          []source.Span
	Edit          source.Edit
}

// Stubs gives one for each function that a program's main file wishes for.
func Stubs(code *program.Program) (stubs []Stub) {
	var text *tree.Tree
	for _, wish := range code.Wishes() {
		wish.Uses = slices.DeleteFunc(wish.Uses, func(use program.Path) bool { return use.Node().Place().Span.File != code.Files[0] })
		parameters, isFunction := code.Parameters(wish)
		if !isFunction {
			continue
		}
		var stub Stub
		for _, use := range wish.Uses {
			stub.Uses = append(stub.Uses, use.Node().Place().Span)
		}
		// A macro may have made the name, and then there is no spelling to copy.
		if stub.Name = stub.Uses[0].Text(); !strings.EqualFold(strings.ReplaceAll(stub.Name, "|", ""), wish.Name.String()) {
			continue
		}
		if text == nil {
			text = tree.Read(code.Files[0])
		}
		stub.Heading = listOf(stub.Name, parameters)
		stub.Edit = define(code, text.At(stub.Uses[0].Start), stub.Heading, openBody(stub.Name, wish))
		stubs = append(stubs, stub)
	}
	return stubs
}

// openBody gives dots, unless they would stop a file that has run so far.
func openBody(name string, wish program.Wish) string {
	if _, wasRefused := wish.Uses[0].Node().(*core.Bad); wasRefused {
		return "..."
	}
	return `(error "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name) + ` is not written yet")`
}

func listOf(first string, rest []string) string {
	return "(" + strings.Join(append([]string{first}, rest...), " ") + ")"
}
