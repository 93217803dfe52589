package step

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// maxItems is the longest list that a rule spells out.
const maxItems = 200

// libraryProcedure gives the library's name for a procedure, or "".
func (p *program) libraryProcedure(procedure value.Value) string {
	name := nameOf(procedure)
	if global := p.globals[procedure]; name != "" && (p.library(name) == procedure || global.Space.IsLibrary() && global.Name.String() == name) {
		return name
	}
	return ""
}

// rewrite says what a call of map or its kin means, in terms of the function
// that it was given. It gives nil for other calls, and for faulty arguments.
func (p *program) rewrite(a application) core.Node {
	name := p.libraryProcedure(a.procedure)
	if len(a.args) < 2 || a.Keywords != nil {
		return nil
	}
	if name == "build-list" || name == "build-vector" {
		return rewriteBuild(name[len("build-"):], a)
	}
	if !a.args[0].IsProcedure() {
		return nil
	}
	switch name {
	case "apply":
		return rewriteApply(a)
	case "foldl", "foldr", "fold", "fold-left", "fold-right":
		return rewriteFold(name, a.Args[0], a.Args[1], rowsOf(a.args[2:]))
	case "reduce":
		if rows := rowsOf(a.args[2:]); len(a.args) == 3 && len(rows) > 1 {
			return rewriteFold("fold", a.Args[0], rows[0][0], rows[1:])
		}
		return nil
	case "filter", "filter-not":
		return rewriteFilter(name == "filter", a)
	}
	return rewriteEach(name, a.Args[0], rowsOf(a.args[1:]))
}

// rowsOf turns lists of one length, side by side, into rows. It gives nil for anything else.
func rowsOf(lists []value.Value) (rows [][]core.Node) {
	for i, list := range lists {
		length, proper := list.Length()
		if !proper || length > maxItems || i > 0 && length != len(rows) {
			return nil
		}
		if i == 0 {
			rows = make([][]core.Node, length)
		}
		for j, item := range slices.Collect(list.Items()) {
			rows[j] = append(rows[j], constant(item))
		}
	}
	return rows
}

// rewriteEach serves the procedures that call a function on each item, and combine the results.
func rewriteEach(name string, function core.Node, rows [][]core.Node) core.Node {
	if len(rows) == 0 {
		return nil
	}
	calls := make([]core.Node, len(rows))
	for i, row := range rows {
		calls[i] = callOf(function, row...)
	}
	switch name {
	case "map":
		return callOf(libraryName("list"), calls...)
	case "append-map":
		return callOf(libraryName("append"), calls...)
	case "filter-map":
		return callOf(libraryName("remq*"), constant(value.List(value.False)), callOf(libraryName("list"), calls...))
	case "andmap", "every":
		return &core.And{Terms: calls}
	case "ormap", "any":
		return &core.Or{Terms: calls}
	case "for-each":
		return &core.Begin{Forms: append(calls, constant(value.Void))}
	case "count":
		for i, test := range calls {
			calls[i] = &core.If{Test: test, Then: constant(value.Int(1)), Else: constant(value.Int(0))}
		}
		return callOf(libraryName("+"), calls...)
	case "findf", "find":
		search := &core.Cond{Else: constant(value.False)}
		for i, test := range calls {
			search.Clauses = append(search.Clauses, core.CondClause{Test: test, Body: rows[i][0]})
		}
		if len(rows[0]) == 1 {
			return search
		}
	}
	return nil
}

func rewriteFold(name string, function, soFar core.Node, rows [][]core.Node) core.Node {
	if len(rows) == 0 {
		return nil
	}
	if name == "foldr" || name == "fold-right" {
		slices.Reverse(rows)
	}
	for _, row := range rows {
		if name == "fold-left" {
			soFar = callOf(function, slices.Insert(row, 0, soFar)...)
		} else {
			soFar = callOf(function, append(row, soFar)...)
		}
	}
	return soFar
}

func rewriteFilter(keep bool, a application) core.Node {
	if len(a.args) != 2 || len(rowsOf(a.args[1:])) == 0 {
		return nil
	}
	list := a.args[1].Pair()
	item, others := constant(list.Car), callOf(a.Procedure, a.Args[0], constant(list.Cdr))
	choice := &core.If{Test: callOf(a.Args[0], item), Then: callOf(libraryName("cons"), item, others), Else: others}
	if !keep {
		choice.Then, choice.Else = choice.Else, choice.Then
	}
	return choice
}

func rewriteApply(a application) core.Node {
	last := len(a.args) - 1
	if length, proper := a.args[last].Length(); !proper || length > maxItems {
		return nil
	}
	call := callOf(a.Args[0], slices.Clone(a.Args[1:last])...)
	for item := range a.args[last].Items() {
		call.Args = append(call.Args, constant(item))
	}
	return call
}

func rewriteBuild(constructor string, a application) core.Node {
	count := a.args[0]
	if len(a.args) != 2 || !count.IsFixnum() || count.Fixnum() < 1 || count.Fixnum() > maxItems {
		return nil
	}
	call := callOf(libraryName(constructor))
	for i := range count.Fixnum() {
		call.Args = append(call.Args, callOf(a.Args[1], constant(value.Int(i))))
	}
	return call
}
