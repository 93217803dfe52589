package editortest

import "testing"

func TestWhyAsksAndNamesTheFault(t *testing.T) {
	const program = racket + "(define (double x) (* x x))\n(define (more x) (+ 1 (double x)))\n"
	inBothWays(t, files{"main.rkt": program}, func(e *editor) {
		e.enter("(more 3)")
		e.see(".value", "10")
		e.push(".entry", "Why")
		e.see(".side .claims", "(double 3)")
		e.look("why-question")
		e.Click(".side .claims button")
		e.see(".side .finding", "double is at fault")
		e.look("why-finding")
	})
}
