package grade_test

import (
	"strings"
	"testing"
)

func TestWrongBracketCostsOnlyItsDefinition(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	const withoutB = "2 0 2 2 0"
	unclosed := changed("map list g))", "map list g)")
	indented := func(text string) string { return " " + strings.ReplaceAll(text, "\n", "\n ") }
	for name, test := range map[string]struct{ source, scores, phrase string }{
		"extra":                  {changed("map list g))", "map list g)))"), fullMarks, "Marked without the extra bracket"},
		"extras after a comment": {changed("map list g))", "map list g)) ; done\n))"), fullMarks, "extra bracket"},
		"extra at the end":       {correct + ")", fullMarks, "extra bracket"},
		"extra, all indented":    {indented(changed("map list g))", "map list g)))")), fullMarks, "extra bracket"},
		"cut short":              {changed("(apply map list g))", "(apply map list g))\n  (car g))"), withoutB, "Passed over"},
		"unclosed, all indented": {indented(unclosed), withoutB, "Passed over"},
		"closed at the end":      {unclosed + ")", withoutB, "closed too late"},
		"closed after a call":    {unclosed + "(different '(1)))", withoutB, "closed too late"},
		"closed from deep":       {changed("map list g))", "map list g") + "))", withoutB, "closed too late"},
		"commented out":          {unclosed + "#;\n(define (merge3 a b c) a)\n", withoutB, "Passed over"},
		"inner definitions":      {changed("  (apply map list g))", "(define f list)\n(void)\n(define h g)\n(apply map f h))"), fullMarks, ""},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, assignment, tree{"a.scm": test.source}, test.scores, test.phrase)
			expect(t, assignment, tree{"a.rkt": "#lang racket\n" + test.source}, test.scores, test.phrase)
		})
	}
}

func TestOtherLanguagesAreMarkedAsPlainScheme(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	for _, header := range []string{"#!r6rs\n(import (rnrs))", "#lang swindle", "#lang lazy"} {
		expect(t, assignment, tree{"a.rkt": header + "\n" + correct}, fullMarks, "marked as plain Scheme")
	}
}
