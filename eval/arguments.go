package eval

import (
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

var positional value.Symbol // the entry in a list of keywords for an argument that has none

func positionalCount(args int, keywords []value.Symbol) int {
	for _, keyword := range keywords {
		if keyword != positional {
			args--
		}
	}
	return args
}

func firstAccepting(clauses []*clause, count int) *clause {
	for _, clause := range clauses {
		if clause.arity.Accepts(count) {
			return clause
		}
	}
	return nil
}

func checkCall(procedure value.Procedure, arity value.Arity, args int, keywords []value.Symbol) error {
	if count := positionalCount(args, keywords); !arity.Accepts(count) {
		return wrongCount(procedure, count)
	}
	return checkKeywords(procedure, arity, keywords)
}

func checkKeywords(procedure value.Procedure, arity value.Arity, given []value.Symbol) error {
	for _, keyword := range given {
		if keyword != positional && keywordIndex(arity, keyword) < 0 {
			return fault.Violation("procedure does not expect an argument with given keyword").By("application").
				WithText("procedure", nameOf(procedure)).WithText("given keyword", "#:"+keyword.String()).
				Plainly("%s has no keyword #:%s", nameOf(procedure), keyword)
		}
	}
	for _, keyword := range arity.Keywords {
		if keyword.Required && !slices.Contains(given, keyword.Name) {
			return fault.Violation("required keyword argument not supplied").By("application").
				WithText("procedure", nameOf(procedure)).WithText("required keyword", "#:"+keyword.Name.String()).
				Plainly("%s needs an argument with the keyword #:%s", nameOf(procedure), keyword.Name)
		}
	}
	return nil
}

func keywordIndex(arity value.Arity, name value.Symbol) int {
	return slices.IndexFunc(arity.Keywords, func(k value.KeywordParameter) bool { return k.Name == name })
}

// arrange fills slots with the positional arguments and then the keyword ones,
// Absent for those left out. It gives the arguments for the rest parameter.
func arrange(slots []value.Value, arity value.Arity, args []value.Value, keywords []value.Symbol) (extra []value.Value) {
	for i := range slots {
		slots[i] = value.Absent
	}
	places := len(slots) - len(arity.Keywords)
	if keywords == nil {
		return args[copy(slots[:places], args):]
	}
	filled := 0
	for i, arg := range args {
		switch {
		case keywords[i] != positional:
			slots[places+keywordIndex(arity, keywords[i])] = arg
		case filled < places:
			slots[filled] = arg
			filled++
		default:
			extra = append(extra, arg)
		}
	}
	return extra
}

func nameOf(procedure value.Procedure) string {
	if procedure.Name() == "" {
		return "#<procedure>"
	}
	return procedure.Name()
}

func wrongCount(procedure value.Procedure, given int) *fault.Error {
	e := fault.New(fault.Arity, "arity mismatch;\n the expected number of arguments does not match the given number")
	e.Cause = &inspect.WrongCount{Procedure: procedure, Given: given}
	if arities := procedure.Arities(); len(arities) == 1 {
		switch arity := arities[0]; arity.Max {
		case arity.Min:
			e = e.WithText("expected", fmt.Sprint(arity.Min))
		case value.Many:
			e = e.WithText("expected", fmt.Sprint("at least ", arity.Min))
		}
	}
	return e.WithText("given", fmt.Sprint(given)).By(nameOf(procedure))
}

func wrongResultCount(wanted, got int) *fault.Error {
	e := fault.New(fault.Arity, "result arity mismatch;\n expected number of values not received")
	e.Bare = true
	return e.WithText("expected", fmt.Sprint(wanted)).WithText("received", fmt.Sprint(got)).
		Plainly("the number of values is wrong: this needs %d, and got %d", wanted, got)
}

func notProcedure(v value.Value) *fault.Error {
	e := fault.Violation("not a procedure;\n expected a procedure that can be applied to arguments")
	e.Cause = &inspect.NotProcedure{}
	return e.By("application").With("given", v)
}
