// Package check finds a program's mistakes without running it. On a correct
// program it says nothing, so each rule speaks only when it is sure.
package check

import (
	"cmp"
	"errors"

	"github.com/shido-scheme/shido/internal/base/order"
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
	rules []rule
	found []*source.Diagnostic

	space    core.Space           // of the form being checked
	passed   map[core.Global]bool // the globals whose definitions come before the form being checked
	steps    map[core.Node]bool   // the expressions whose values nothing takes
	tested   map[core.Node]bool   // those of which all that matters is whether they are #f
	catchers map[core.Node]bool   // whether each of the user's procedures catches errors
	acts     map[core.Node]bool   // and whether it may have an effect
	covered  source.Span          // the text that the last finding explains, in which there is no more to say
	hidden   hiddenDefinitions
}

type rule func(program.Path) *source.Diagnostic

func newChecker(code *program.Program) *checker {
	c := &checker{
		Program: code, passed: map[core.Global]bool{},
		steps: map[core.Node]bool{}, tested: map[core.Node]bool{}, catchers: map[core.Node]bool{}, acts: map[core.Node]bool{},
	}
	c.rules = []rule{c.suspect}
	return c
}

// Program gives the mistakes in a program, file by file, in the order of the text.
func Program(code *program.Program) []*source.Diagnostic {
	c := newChecker(code)
	c.hidden = hiddenIn(code)
	for _, global := range code.Assumed {
		c.passed[global] = true
	}
	c.rules = append([]rule{c.unbound, c.calledLiteral, c.wrongCount, c.wrongLiteral}, c.rules...)
	for _, problem := range code.Problems {
		var unbound *expand.UnboundError
		if !c.isFull() && !c.followsFault(problem) && (!errors.As(problem, &unbound) || !c.hidden.mayDefine(unbound.Name.Name())) {
			c.found = append(c.found, report.Refine(problem, func() *program.Program { return code }))
		}
	}
	return c.forms()
}

// Warnings gives only the warnings about code that runs. On a sound program it costs one walk.
func Warnings(code *program.Program) []*source.Diagnostic { return newChecker(code).forms() }

func (c *checker) isFull() bool { return len(c.found) > MaxFindings }

func (c *checker) forms() []*source.Diagnostic {
	for _, form := range c.Forms {
		if !form.Node.Place().Span.InLibrary() {
			c.space = form.Space
			c.form(form.Node)
		}
	}
	return inOrder(c.found)
}

func (c *checker) form(form core.Node) {
	seen := map[source.Span]bool{} // a macro may copy a part, which is still one mistake
	program.Walk(form, func(path program.Path) bool {
		if c.isFull() || c.catches(path.Node()) {
			return false
		}
		c.noteSteps(path.Node())
		c.noteTests(path.Node())
		at := path.Node().Place()
		if !at.Span.InProgram() || seen[at.Span] && !at.Generated {
			return true
		}
		for _, rule := range c.rules {
			covered := c.covered
			d := rule(path)
			if d == nil || c.followsFault(d) || d.Severity == source.Warning && covered.Contains(d.Span) {
				continue
			}
			if d.Severity == source.Warning {
				d = hint.Advise(d, &hint.Mistake{Kind: hint.Suspect, Program: c.Program})
			}
			d.MarkUse(at.Use)
			c.found, seen[at.Span] = append(c.found, d), true
			break
		}
		return true
	})
	if define, ok := form.(*core.Define); ok {
		for _, name := range define.Names {
			c.passed[name.Global] = true
		}
	}
}

// maxAliases bounds a chain such as (define a b) (define b c), which may be a ring.
const maxAliases = 8

// procedureOf gives the expression that a name always stands for, or else the
// node itself. It gives nil for a name that means two things in turn.
func (c *checker) procedureOf(node core.Node) core.Node {
	for aliases := range maxAliases {
		// Until a file with no #lang line redefines a library name, it has the library's meaning.
		if ref, ok := node.(*core.GlobalRef); ok && ref.Global.Space == core.TopLevel && (aliases > 0 || !c.passed[ref.Global]) {
			if c.LibraryName(ref) == "" && c.Offers(ref.Global.Name.String()) {
				return nil
			}
		}
		meaning := c.ValueOf(node)
		if meaning == nil {
			return node
		}
		node = meaning
	}
	return nil
}

// inOrder sorts the findings, keeps one for each cause, and ends them at the limit.
func inOrder(found []*source.Diagnostic) []*source.Diagnostic {
	rank := map[*source.File]int{}
	for _, d := range found {
		if _, ranked := rank[d.Span.File]; !ranked {
			rank[d.Span.File] = len(rank)
		}
	}
	order.Sort(found, func(a, b *source.Diagnostic) int {
		return cmp.Or(cmp.Compare(rank[a.Span.File], rank[b.Span.File]), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	cut := len(found) > MaxFindings
	found = onePerCause(found[:min(len(found), MaxFindings)])
	if cut {
		found = append(found, source.Errorf(source.Span{}, "there are more mistakes than check lists; mend these first"))
	}
	return found
}
