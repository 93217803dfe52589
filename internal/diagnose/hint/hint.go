// Package hint knows the mistakes that beginners make, and says how to mend them.
//
// Each kind of mistake is one small rule. A rule speaks only when the program's
// text or values make it certain, since a wrong hint is worse than none. To add
// one, write a function, list it in rulesFor, and give it a test in which it
// speaks and one in which it stays silent.
package hint

import (
	"fmt"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// Kind is what went wrong.
type Kind uint8

// The kinds of Mistake.
const (
	Malformed Kind = iota
	Unbound
	NotProcedure
	WrongCount
	WrongType
	Runaway
	Suspect // code that runs, but probably not as its author meant
)

// A Mistake is what is known about an error.
type Mistake struct {
	Kind Kind
	*program.Program

	Name    string        // the unbound name, or the procedure that refused
	Given   int           // the number of arguments that it got
	Visible []string      // the names in scope, if the expander knows them
	Value   value.Value   // what was called, or the argument that was refused
	Needs   string        // what that argument should have been, such as "a pair"
	Operand core.Node     // the Program's expression for that argument; may be nil
	Arities []value.Arity // of the procedure that got the wrong number of arguments
	Frame   inspect.Frame // the calls that ran away

	at   source.Span
	path program.Path // to the node at fault; may be empty
	call *core.Call   // that node, if it is a call
}

// advice is what a rule has to say.
type advice struct {
	hint  string
	label source.Label // a second place to mark; optional
}

func say(format string, args ...any) *advice { return &advice{hint: fmt.Sprintf(format, args...)} }

func (a *advice) marking(at source.Span, text string) *advice {
	a.label = source.Label{Span: at, Text: text}
	return a
}

// A rule gives nil unless it is certain.
type rule func(*Mistake) *advice

// Advise adds to d the hint of the first rule that applies, and returns d.
func Advise(d *source.Diagnostic, m *Mistake) *source.Diagnostic {
	m.at, m.path = d.Span, m.PathTo(d.Span)
	m.call, _ = m.path.Node().(*core.Call)
	if blameBrackets(d, m) {
		return d
	}
	for _, rule := range rulesFor(m) {
		if found := rule(m); found != nil {
			d.Hint = found.hint
			if found.label.Span.InProgram() {
				d.Related = append(d.Related, found.label)
			}
			break
		}
	}
	return d
}

// rulesFor lists the rules in the order in which they are tried.
func rulesFor(m *Mistake) []rule {
	switch m.Kind {
	case Unbound:
		return []rule{boundBySameLet, outOfScope, foreignComment, missingSpace, otherLanguage, misspelt, unquotedNames, setBeforeDefine}
	case NotProcedure:
		return []rule{nameBeforeBracket, infix, hiddenProcedure, unquotedList, groupedSteps, extraBrackets}
	case WrongCount:
		return []rule{calledNotPassed, infixArgument, displayOfMany, missingBrackets, consOfMany, foldProcedure}
	case WrongType:
		return []rule{
			displayOfMany, noValue, quotedVariable, nothingFound, numberEquality, noEmptyTest, swappedArguments, misplacedList, restParameter,
			uncalledProcedure, conversion, dottedList, listForItems, itemForList,
		}
	case Runaway:
		return []rule{noBaseCase, listNeverShrinks, missedBaseCase}
	}
	return nil
}
