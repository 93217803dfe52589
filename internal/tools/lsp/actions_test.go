package lsp

import "testing"

// act applies the first action of a kind at the cursor, and gives its title.
func (e *editor) act(kind string, more ...any) string {
	actions := ask[[]codeAction](e, "codeAction", append(more, "context", object{"only": []string{kind}})...)
	if len(actions) == 0 {
		return ""
	}
	e.apply(*actions[0].Edit)
	return actions[0].Title
}

func TestQuickFixes(t *testing.T) {
	for text, want := range map[string]string{
		"(define (f items) (car itms‸))":    "(define (f items) (car items))",
		"(define (f x) (+ x 1]‸)":           "(define (f x) (+ x 1))",
		"(define (f items) (car itms))\n1‸": "(define (f items) (car itms))\n1",
	} {
		e := newEditor(t).open("a.rkt", racket+text)
		e.act("quickfix")
		expect(t, text, e.texts["a.rkt"], racket+want)
	}
}

func TestTopDownActions(t *testing.T) {
	e := newEditor(t).open("a.rkt", racket+"(define (f side) (show-box‸ side))\n")
	expect(t, "the stub", e.act("quickfix"), "write the stub (show-box side)")
	expect(t, "with the stub", e.texts["a.rkt"], racket+"(define (f side) (show-box side))\n\n(define (show-box side)\n  ...)\n")

	e.open("b.rkt", racket+"(define (f a b) (+ (* a a) (* b b)))")
	expect(t, "the extraction", e.act("refactor", "range", textRange{position{1, 19}, position{1, 27}}), "extract (helper a) from 2 places")
	expect(t, "extracted", e.texts["b.rkt"], racket+"(define (f a b) (+ (helper a) (helper b)))\n\n(define (helper a)\n  (* a a))")
}
