package check

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file recognises what looks like a mistake, and may not be one.

// catches reports whether a node runs its parts under an error handler, where a
// mistake may be made on purpose.
func (c *checker) catches(node core.Node) bool {
	call, ok := node.(*core.Call)
	if !ok {
		return false
	}
	if c.isHandler(call) {
		return true
	}
	// A helper such as (try (lambda () ...)) counts too.
	if !hasLambda(call.Args) {
		return false
	}
	helper, ok := c.procedureOf(call.Procedure).(*core.Lambda)
	if !ok {
		return false
	}
	known, asked := c.catchers[helper]
	if !asked {
		c.catchers[helper] = false // it may call itself
		known = program.Any(helper, func(inner core.Node) bool { return c.catches(inner) || c.callsCatcher(inner) })
		c.catchers[helper] = known
	}
	return known
}

// callsCatcher reports whether a node calls one of the user's procedures that has a handler in it.
func (c *checker) callsCatcher(node core.Node) bool {
	call, ok := node.(*core.Call)
	if !ok {
		return false
	}
	helper := c.ValueOf(call.Procedure)
	return helper != nil && program.Any(helper, c.isHandler)
}

func (c *checker) isHandler(node core.Node) bool {
	call, ok := node.(*core.Call)
	if !ok {
		return false
	}
	switch program.NameOf(call.Procedure) {
	case "%try", "with-exception-handler", "call-with-exception-handler":
		return true
	case "%run-check":
		return slices.ContainsFunc(call.Args, func(arg core.Node) bool { return c.LibraryName(arg) == "%judge-raises" })
	}
	return false
}

func hasLambda(nodes []core.Node) bool {
	for _, node := range nodes {
		if _, ok := node.(*core.Lambda); ok {
			return true
		}
	}
	return false
}

// hiddenDefinitions are the names that a program's text seems to define, where
// the survey cannot see it: in a form that is faulty, or in data for eval.
type hiddenDefinitions struct {
	anything bool
	names    map[string]bool
	structs  []string
}

func hiddenIn(code *program.Program) hiddenDefinitions {
	hidden := hiddenDefinitions{anything: code.Unread, names: map[string]bool{}}
	for _, faulty := range code.Faulty {
		hidden.scan(faulty.Text())
	}
	usesEval := func(node core.Node) bool { return code.LibraryName(node) == "eval" }
	scanned := map[*source.File]bool{}
	for _, form := range code.Forms {
		at := form.Node.Place().Span
		if _, bad := form.Node.(*core.Bad); bad {
			hidden.scan(at.Text())
		} else if at.Known() && !scanned[at.File] && program.Any(form.Node, usesEval) {
			scanned[at.File] = true
			hidden.scan(at.File.Text)
		}
	}
	return hidden
}

// scan notes the word after each define or struct.
func (h *hiddenDefinitions) scan(text string) {
	previous := ""
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n()[]", r) }) {
		switch {
		case previous == "struct" || previous == "define-struct":
			h.structs = append(h.structs, word)
		case previous == "define-record-type" || previous == "require":
			h.anything = true
		case strings.HasPrefix(previous, "define"):
			h.names[word] = true
		}
		previous = word
	}
}

func (h *hiddenDefinitions) mayDefine(name string) bool {
	for _, structName := range h.structs {
		if strings.Contains(name, structName) {
			return true
		}
	}
	return h.anything || h.names[name]
}
