package parity

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/catalog"
	"github.com/shido-scheme/shido/internal/lang/library"
)

//go:embed testdata/evaluate.rkt
var evaluator string

// An expression is code that tries out one of the library's names.
type expression struct{ name, text string }

func TestReferenceExamples(t *testing.T) {
	needRacket(t)
	var expressions []expression
	for _, entry := range sharedEntries() {
		expressions = append(expressions, exampleOf(entry))
	}
	compareExpressions(t, expressions)
}

// TestVariedExamples puts other values, now and then of a wrong type, in the place of the examples' literals.
func TestVariedExamples(t *testing.T) {
	needRacket(t)
	const variationsEach = 12
	var expressions []expression
	for _, entry := range sharedEntries() {
		if entry.IsForm || !isPure(entry) {
			continue
		}
		random := randomFor(t, entry.Name)
		for range variationsEach {
			varied := expression{entry.Name, vary(random, exampleOf(entry).text)}
			if !slices.Contains(expressions[max(len(expressions)-variationsEach, 0):], varied) {
				expressions = append(expressions, varied)
			}
		}
	}
	compareExpressions(t, expressions)
}

// sharedEntries gives the names that Racket has too, once evaluate.rkt's libraries are required.
func sharedEntries() []library.Entry {
	required := catalog.Set(append(regexp.MustCompile(`[a-z/-]+`).FindAllString(evaluator, -1), "racket"))
	return slices.DeleteFunc(engine.Library().Entries(), func(entry library.Entry) bool {
		return !required.Exports(entry.Name)
	})
}

func exampleOf(entry library.Entry) expression {
	return expression{entry.Name, entry.Example[:strings.LastIndex(entry.Example, " => ")]}
}

// isPure reports whether a name's family touches no file or clock, and ends whatever it is given.
func isPure(entry library.Entry) bool {
	if strings.HasSuffix(entry.Name, "range") {
		return false // a step of 0 never ends
	}
	pure := []string{
		"Arithmetic", "Kinds of number", "Rounding", "Powers", "Numbers as text", "Bits", "Equality", "Pairs", "Lists", "Sorting",
		"Vectors", "Boxes", "Hash tables", "Sets", "Characters", "Strings", "Values as strings", "Symbols", "Byte strings",
		"Regular expressions", "Dictionaries", "Mutable lists",
	}
	return slices.ContainsFunc(pure, func(title string) bool { return strings.HasPrefix(entry.Title, title) })
}

var (
	literal = regexp.MustCompile(`#?[a-z]*"(?:[^"\\]|\\.)*"|#\\\w+|'\([^()]*\)|[^\s()\[\]"]+`)
	numeral = regexp.MustCompile(`^-?[0-9][0-9./]*$`)

	integers   = strings.Fields("0 0 1 1 2 2 3 4 5 7 10 16 -1 -3")
	numbers    = strings.Fields("0 1 -2 9 1/2 -7/2 0.0 -0.0 2.0 2.5 -1.5 0.1 100")
	characters = strings.Fields(`#\a #\Z #\7 #\space #\é #\λ #\newline #\,`)
	texts      = []string{`""`, `"a"`, `" a b  c "`, `"Hello, World"`, `"a,b,,c"`, `"12"`, `"-3.5"`, `"été"`, `"x\ty\n"`, `"aaa"`}
	lists      = []string{"'()", "'(1)", "'(3 1 2)", "'(2 2 1 2 5 4)", "'(a b c)", `'("b" "a")`, "'((a . 1) (b . 2))", "'((1 2) (3))", "'(1.5 2 1/2)"}
	anything   = slices.Concat(numbers[:5], texts[:2], lists[:3], []string{"#t", "#f", "'a", `#\a`, "(vector 1 2)", "(void)"})
)

func vary(random *rand.Rand, example string) string {
	return literal.ReplaceAllStringFunc(example, func(original string) string {
		var choices []string
		switch {
		case numeral.MatchString(original) && random.IntN(4) == 0:
			choices = numbers
		case numeral.MatchString(original):
			choices = integers
		case strings.HasPrefix(original, `#\`):
			choices = characters
		case strings.HasPrefix(original, `"`):
			choices = texts
		case strings.HasPrefix(original, "'("):
			choices = lists
		}
		if choices == nil || random.IntN(3) == 0 {
			return original
		}
		if random.IntN(12) == 0 {
			choices = anything
		}
		return choices[random.IntN(len(choices))]
	})
}

func compareExpressions(t *testing.T, expressions []expression) {
	t.Helper()
	pieces := make([]string, len(expressions))
	for i, e := range expressions {
		pieces[i] = "(evaluate-text " + strconv.Quote(e.text) + ")"
	}
	var agreed, excused, otherWords int
	for i, got := range runBoth(t, evaluator, pieces) {
		switch e := expressions[i]; {
		case got.shido == got.racket:
			agreed++
		case strings.HasPrefix(got.shido, "error: ") && strings.HasPrefix(got.racket, "error: "):
			otherWords++
			t.Logf("worded differently: %s\n shido %q\nRacket %q", e.text, got.shido, got.racket)
		case usesAnotherName(e, got) || isKnownDifference(e, got):
			excused++
		default:
			t.Errorf("%s\n shido %q\nRacket %q", e.text, got.shido, got.racket)
		}
	}
	t.Logf("of %d expressions, %d agree, %d fail in other words, and %d differ as the manual says or use a name that Racket lacks",
		len(expressions), agreed, otherWords, excused)
}

// usesAnotherName reports whether Racket lacks a name in the example, other than the one that it is for.
func usesAnotherName(e expression, got outcome) bool {
	lacking, isUnbound := strings.CutPrefix(got.racket, "unbound: ")
	return isUnbound && !strings.HasPrefix(lacking, e.name+": ")
}
