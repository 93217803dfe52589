package parity

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A difference is a row of the manual's table, and the names whose examples show it.
type difference struct{ row, names string }

const (
	orderRow   = "Order of a hash table or set"
	wordingRow = "`exn-message` of an error in the library"
)

var differences = []difference{
	{"Weak hash tables", "make-weak-hash make-weak-hasheq"},
	{"Extra fields of exceptions", "exn:fail:contract:variable exn:fail:syntax exn:fail:read exn:fail:read:eof exn:fail:contract:blame exn:test:check exn:break"},
	{"A contract applied as a predicate", "recursive-contract vector/c box/c vectorof hash/c stream/c"},
	{"`import`, `any`, `command-line`", "import any command-line"},
	{"`(system-type 'vm)`", "system-type"},
	{"`simplify-path`, `normalize-path`", "normalize-path"},
	{"Two literal strings with the same text", "remv remv* remq remq* memv memq"}, // here, they come from read
	{"`takef-right` and its kin", "takef-right dropf-right splitf-at-right mlist-tail mlist-ref"},
	{"`(integer-sqrt -0.0)`", "integer-sqrt integer-sqrt/remainder lcm rationalize"},
}

var tableConstructor = regexp.MustCompile(`[(>](mutable-|make-|make-immutable-)?(set|hash)(eqv?)?[ )]`)

func isKnownDifference(e expression, got outcome) bool {
	for _, d := range differences {
		names := strings.Fields(d.names)
		if slices.Contains(names, e.name) || slices.Contains(names, strings.TrimPrefix(e.name, "make-")) {
			return true
		}
	}
	return tableConstructor.MatchString(e.text) && differOnlyInOrder(got)
}

func differOnlyInOrder(got outcome) bool {
	sorted := func(text string) []rune { return slices.Sorted(slices.Values([]rune(text))) }
	return slices.Equal(sorted(got.shido), sorted(got.racket))
}

func TestTheManualHasEachExcusedDifference(t *testing.T) {
	manual := readFile(t, "../../../docs/language.md")
	for _, d := range append([]difference{{row: orderRow}, {row: wordingRow}}, differences...) {
		if !strings.Contains(manual, "\n| "+d.row) {
			t.Errorf("no row of docs/language.md starts with %s", d.row)
		}
	}
}
