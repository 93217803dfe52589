// Package check finds a program's mistakes without running it. On a correct
// program it says nothing, so each rule speaks only when it is sure.
package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// MaxFindings is as many errors and warnings as are listed for one program.
const MaxFindings = 100

type checker struct {
	*program.Program
	found []*source.Diagnostic

	passed   map[core.Global]bool    // the globals whose definitions come before the form being checked
	assigned map[*core.Var]bool      // by set!
	locals   map[*core.Var]core.Node // the expression to which let binds each
	steps    map[core.Node]bool      // the expressions of a body that are not at its end
	tested   map[core.Node]bool      // those of which all that matters is whether they are #f
	catchers map[core.Node]bool      // whether each of the user's procedures catches errors
	hidden   hiddenDefinitions
}

// Program gives the mistakes in a surveyed program, file by file, in the order of the text.
func Program(code *program.Program) []*source.Diagnostic {
	c := &checker{
		Program:  code,
		passed:   map[core.Global]bool{},
		assigned: map[*core.Var]bool{},
		locals:   map[*core.Var]core.Node{},
		steps:    map[core.Node]bool{},
		tested:   map[core.Node]bool{},
		catchers: map[core.Node]bool{},
		hidden:   hiddenIn(code),
	}
	for _, problem := range code.Problems {
		var unbound *expand.UnboundError
		if !c.isFull() && (!errors.As(problem, &unbound) || !c.hidden.mayDefine(unbound.Name.Name())) {
			c.found = append(c.found, report.Refine(problem, func() *program.Program { return code }))
		}
	}
	for _, form := range code.Forms {
		c.form(form.Node)
	}
	return inOrder(c.found)
}

func (c *checker) isFull() bool { return len(c.found) > MaxFindings }

func (c *checker) form(form core.Node) {
	core.Walk(form, func(node core.Node) bool {
		c.noteLocals(node)
		c.noteSteps(node)
		c.noteTests(node)
		return true
	})
	seen := map[source.Span]bool{} // a macro may copy a part, which is still one mistake
	program.Walk(form, func(path program.Path) bool {
		if c.isFull() || c.catches(path.Node()) {
			return false
		}
		at := path.Node().Place()
		if !at.Span.InProgram() || seen[at.Span] && !at.Generated {
			return true
		}
		for _, rule := range [...]func(program.Path) *source.Diagnostic{
			c.unbound, c.calledLiteral, c.wrongCount, c.wrongLiteral,
			c.commas, c.droppedResult, c.alwaysTrue, c.eqOnLists,
		} {
			if d := rule(path); d != nil {
				if d.Severity == source.Warning {
					d = hint.Advise(d, &hint.Mistake{Kind: hint.Suspect, Program: c.Program})
				}
				d.MarkUse(at.Use)
				c.found, seen[at.Span] = append(c.found, d), true
			}
		}
		return true
	})
	if define, ok := form.(*core.Define); ok {
		for _, name := range define.Names {
			c.passed[name.Global] = true
		}
	}
}

func (c *checker) noteLocals(node core.Node) {
	switch n := node.(type) {
	case *core.SetLocal:
		c.assigned[n.Var] = true
	case *core.NamedLet:
		c.locals[n.Name] = n.Lambda
	case *core.Let:
		for _, binding := range n.Bindings {
			if !binding.Multiple && len(binding.Vars) == 1 {
				c.locals[binding.Vars[0]] = binding.Init
			}
		}
	}
}

// maxAliases bounds a chain such as (define a b) (define b c), which may be a ring.
const maxAliases = 8

// procedureOf gives the expression that a name always stands for, or else the
// node itself. It gives nil for a name that means two things in turn.
func (c *checker) procedureOf(node core.Node) core.Node {
	for aliases := range maxAliases {
		var meaning core.Node
		switch ref := node.(type) {
		case *core.LocalRef:
			if !c.assigned[ref.Var] {
				meaning = c.locals[ref.Var]
			}
		case *core.GlobalRef:
			// Until a file with no #lang line redefines a library name, it has the library's meaning.
			redefined := ref.Global.Space == core.TopLevel && c.Offers(ref.Global.Name.String()) && c.LibraryName(ref) == ""
			if redefined && (aliases > 0 || !c.passed[ref.Global]) {
				return nil
			}
			meaning = c.ValueOf(ref)
		}
		if meaning == nil {
			return node
		}
		node = meaning
	}
	return nil
}

// inOrder sorts the findings, drops repeats, and ends them at the limit.
func inOrder(found []*source.Diagnostic) []*source.Diagnostic {
	rank := map[*source.File]int{}
	for _, d := range found {
		if _, ranked := rank[d.Span.File]; !ranked {
			rank[d.Span.File] = len(rank)
		}
	}
	slices.SortStableFunc(found, func(a, b *source.Diagnostic) int {
		return cmp.Or(cmp.Compare(rank[a.Span.File], rank[b.Span.File]), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	cut := len(found) > MaxFindings
	found = slices.CompactFunc(found[:min(len(found), MaxFindings)], func(a, b *source.Diagnostic) bool {
		return a.Span == b.Span && a.Message == b.Message
	})
	if cut {
		found = append(found, source.Errorf(source.Span{}, "there are more mistakes than check lists; mend these first"))
	}
	return found
}
