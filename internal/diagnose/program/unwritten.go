package program

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// This file finds what a program that is written from the top down still lacks.

// A Wish is a name that some procedure uses, and that nothing defines yet.
type Wish struct {
	Name value.Symbol
	Uses []Path // in the order of the forms
}

// Wishes lists them in the order of their first use.
func (p *Program) Wishes() (wishes []Wish) {
	places := map[value.Symbol]int{}
	for _, form := range p.Forms {
		for use := range Uses(form.Node) {
			if !p.lacks(use) {
				continue
			}
			name := use.Global.Name
			if _, seen := places[name]; !seen {
				places[name], wishes = len(wishes), append(wishes, Wish{Name: name})
			}
			wishes[places[name]].Uses = append(wishes[places[name]].Uses, slices.Clone(use.Path))
		}
	}
	return slices.DeleteFunc(wishes, func(w Wish) bool { return !slices.ContainsFunc(w.Uses, Path.InProcedure) })
}

func (p *Program) lacks(use Use) bool {
	if !p.IsUnbound(use.Node()) || IsUnwritten(use.Node()) || !use.Span().InProgram() {
		return false
	}
	_, refused := expand.Refusal(use.Global.Name.String())
	return use.Global.Space == Nowhere || !refused && !p.Unread
}

// IsUnwritten reports whether a node stands for code that is still to write: dots, or (error "not written yet").
func IsUnwritten(node core.Node) bool {
	if from := node.Place().From; from.IsLibrarys() && isDots(from.Macro) {
		return true
	}
	switch n := node.(type) {
	case *core.Bad:
		return IsAboutDots(n.Error)
	case *core.GlobalRef:
		return isDots(n.Global.Name.String())
	case *core.Call:
		return NameOf(n.Procedure) == "error" && slices.ContainsFunc(n.Args, saysUnwritten) || IsUnwritten(n.Procedure)
	}
	return false
}

// IsAboutDots reports whether an error of the expander is for dots in the place of code.
func IsAboutDots(err error) bool {
	var misplaced *expand.MisplacedError
	var unbound *expand.UnboundError
	return errors.As(err, &misplaced) && isDots(misplaced.Name) || errors.As(err, &unbound) && isDots(unbound.Name.Name())
}

func isDots(name string) bool { return len(name) > 1 && strings.Trim(name, ".") == "" }

func saysUnwritten(node core.Node) bool {
	literal, ok := node.(*core.Const)
	if !ok || !literal.Value.Is(value.KindString) {
		return false
	}
	says, _ := regexp.MatchString(`(?i)not written yet|^(todo|unimplemented|not (yet )?implemented)\W*$`, literal.Value.Text())
	return says
}

// FirstMistake gives the first error of reading or expanding that is not for dots or an undefined name, or nil.
func (p *Program) FirstMistake() *source.Diagnostic {
	for _, problem := range p.Problems {
		if problem.Severity == source.Error && !IsAboutDots(problem) && !errors.As(problem, new(*expand.UnboundError)) {
			return problem
		}
	}
	return nil
}
