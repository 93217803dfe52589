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
