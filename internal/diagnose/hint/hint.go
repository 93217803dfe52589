// Package hint knows the mistakes that beginners make, and says how to mend them.
//
// Each kind of mistake is one small rule. A rule speaks only when the program's
// text or values make it certain, since a wrong hint is worse than none. Advice
// that is an edit is tried on a copy first. To add a rule, write a function, list
// it in rulesFor, and give it a case in which it speaks and one in which it stays silent.
package hint

import (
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
	Refused // for another reason than an argument's type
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

	Args   []value.Value   // of the call that failed, if they are known
	Frames []inspect.Frame // the calls that were waiting; none if nothing ran

	at     source.Span
	path   program.Path // to the node at fault; may be empty
	call   *core.Call   // that node, if it is a call
	origin program.Origin
}

// A rule gives nil unless it is certain.
type rule func(*Mistake) *advice

// Advise marks in d where a value came from, adds the first advice that stands its trial, and returns d.
func Advise(d *source.Diagnostic, m *Mistake) *source.Diagnostic {
	if m.IsCopy {
		return d
	}
	m.at, m.path = d.Span, m.PathTo(d.Span)
	m.call, _ = m.path.Node().(*core.Call)
	if blameBrackets(d, m) {
		return d
	}
	m.findOrigin()
	earlier := &advice{hint: d.Hint, fix: d.Fix} // what the expander or a check has said
	if m.Kind == Unbound && translation(m.Name) != "" {
		earlier.hint = "" // a rare library has %, but it is not what was meant
	}
	if d.Hint, d.Fix = "", nil; earlier.hint == "" || !earlier.offer(d, m.Program) {
		for _, rule := range rulesFor(m) {
			if rule(m).offer(d, m.Program) {
				break
			}
		}
	}
	m.markOrigin(d)
	return d
}

// rulesFor lists the rules in the order in which they are tried. Those that
// mend an argument come before those that change the operation.
func rulesFor(m *Mistake) []rule {
	switch m.Kind {
	case Malformed:
		return []rule{subscript, misspeltVariant}
	case Unbound:
		return []rule{
			notProvided, boundBySameLet, outOfScope, foreignComment, missingSpace, structName, dottedName,
			otherLanguage, otherLibrary, misspelt, unquotedNames, setBeforeDefine,
		}
	case NotProcedure:
		return []rule{
			subscript, nameBeforeBracket, infix, hiddenProcedure, questionMark, quotedName, unquotedList, groupedSteps, extraBrackets, callsForList,
		}
	case WrongCount:
		return []rule{calledNotPassed, infixArgument, displayOfMany, missingBrackets, consOfMany, foldProcedure}
	case WrongType:
		return []rule{
			displayOfMany, noValue, endOfInput, quoteInQuote, quotedName, nothingFound, wrongBaseCase, dottedList, foldOrder, restForResult, restForItem,
			argumentRunsFirst, rowsRunOut, noEmptyTest, swappedArguments, misplacedList, restParameter, uncalledProcedure,
			numberEquality, conversion, mutability, listForItems, itemForList,
		}
	case Refused:
		return []rule{keyOfOtherKind}
	case Runaway:
		return []rule{argumentRunsFirst, noBaseCase, listNeverShrinks, missedBaseCase}
	}
	return nil
}
