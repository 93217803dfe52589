package parity

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A difference is a row of the manual's table, and the one way in which it may show.
type difference struct {
	row           string
	witness       string // an expression that shows it
	code          string // what the expression must match
	shido, racket string // what each side must print
}

const (
	orderRow   = "Order of a hash table or set"
	wordingRow = "`exn-message` of an error in the library"
)

var differences = []difference{
	{"Weak hash tables", "(make-weak-hash)", `^\(make-weak-hash`, `^#hash`, `^#<hash> `},
	{"`hash-iterate-next` of a position past the end", "(hash-iterate-next (hash 'a 1) 7)", `^\(hash-iterate-next`, `^#f `, `^\d+ `},
	// Atoms that are displayed side by side cannot be told apart and sorted.
	{orderRow, "(with-output-to-string (lambda () (set-for-each (set 1/2 2) display)))", `\(set-for-each \(set [^)]*\d[./]\d`, `^"[-\d./]+" `, `^"[-\d./]+" `},
	{"The last digit of", "(asin 2.5)", `^\(asin 2\.5\)`, `^1\.5707963267948966-1\.56679923697241`, `^1\.5707963267948966-1\.56679923697241`},
	{"Extra fields of exceptions", `(exn? (exn:break "no" (current-continuation-marks)))`,
		`exn:(break|test:check|fail:(syntax|read|contract:(blame|variable)))`, `^("no"|#t) `, `(?s)arity mismatch.*expected: 3\n  given: 2$`},
	{"A contract applied as a predicate", "((box/c number?) (box 1))",
		`/c|vectorof`, `^#[tf] `, `(?s)not a procedure.*given: \((\w+/c|vectorof) `},
	{"`import`, `any`", "(any even? '(2))", `^\(any |\(import `, `^(#[tf]|3) `, `^error: (any: use of 'any' outside|import: misuse of unit)`},
	{"`import`, `any`, `command-line`", "(command-line)", `^\(command-line\)$`, `^\("shido"\) `, `^#<void> `},
	{"`(system-type 'vm)`", "(system-type 'vm)", `'vm`, `^shido `, `^chez-scheme `},
	{"`simplify-path`, `normalize-path`", `(normalize-path "../b" "/no-such-folder")`, `^\(normalize-path`, `^#<path:`, `does not exist`},
	// Here the strings come from read.
	{"Two literal strings with the same text", `(memq "a" '("a"))`, `^\((rem|mem)[qv]\*? .*".*".*".*"`, `^[(#]`, `^\(`},
	{"`takef-right` and its kin", "(takef-right 1 odd?)", `\((takef|dropf|splitf-at)-right`, `expected: list\?`, `^[^e]`},
	{"`takef-right` and its kin", "(mlist-tail (mlist 1) 0.0)", `^\(mlist-(tail|ref)`, `given: -?\d+\.0$`, `^[^e]`},
	{"`(integer-sqrt -0.0)`", "(integer-sqrt -0.0)", `\(integer-sqrt\S* -0\.0\)`, `^\(?0\.0 `, `^\(?-0\.0 `},
	{"`(integer-sqrt -0.0)`", "(lcm -2 1/2)", `^\(lcm.* (-.*[./]|.*[./].* -)`, `^\d`, `^-\d`},
	{"`(integer-sqrt -0.0)`", "(rationalize 1 2.0)", `^\(rationalize .*\.`, `^0\.0 `, `^0 `},
}

func (d difference) explains(code string, got outcome) bool {
	matches := func(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	return matches(d.code, code) && matches(d.shido, got.shido) && matches(d.racket, got.racket)
}

var (
	tableConstructor = regexp.MustCompile(`[(>](mutable-|make-|make-immutable-)?(set|hash)(eqv?)?[ )]`)
	printedAtom      = regexp.MustCompile(`[()>]|[^\s()>]+`)
)

func isKnownDifference(e expression, got outcome) bool {
	return slices.ContainsFunc(differences, func(d difference) bool { return d.explains(e.text, got) }) ||
		tableConstructor.MatchString(e.text) && differOnlyInOrder(got)
}

func differOnlyInOrder(got outcome) bool {
	atoms := func(text string) []string { return slices.Sorted(slices.Values(printedAtom.FindAllString(text, -1))) }
	return slices.Equal(atoms(got.shido), atoms(got.racket))
}

func TestTheManualHasEachExcusedDifference(t *testing.T) {
	manual := readFile(t, "../../../docs/language.md")
	for _, d := range append([]difference{{row: orderRow}, {row: wordingRow}}, differences...) {
		if !strings.Contains(manual, "\n| "+d.row) {
			t.Errorf("no row of docs/language.md starts with %s", d.row)
		}
	}
}

// An excuse must go when its difference does.
func TestEachExcusedDifferenceIsStillThere(t *testing.T) {
	needRacket(t)
	var pieces []string
	for _, d := range differences {
		pieces = append(pieces, "(evaluate-text "+strconv.Quote(d.witness)+")")
	}
	for i, got := range runBoth(t, evaluator, pieces) {
		if d := differences[i]; got.shido == got.racket || !d.explains(d.witness, got) {
			t.Errorf("%s does not differ as its excuse says\n shido %q\nRacket %q", d.witness, got.shido, got.racket)
		}
	}
}

func TestAWrongResultIsNotExcusedByItsName(t *testing.T) {
	for code, got := range map[string]outcome{
		"(lcm 4 6)":               {"24 24 ", "12 12 "},
		"(memq 'a '(a))":          {"#f #f ", "(a) '(a) "},
		"(takef-right '(1) odd?)": {"() '() ", "(1) '(1) "},
		"(set->list (set 12 3))":  {"(13 2) '(13 2) ", "(12 3) '(12 3) "},
	} {
		if isKnownDifference(expression{text: code}, got) {
			t.Errorf("%s is excused for giving %q", code, got.shido)
		}
	}
}
