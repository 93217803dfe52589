package shido_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

func expectWritten(t *testing.T, session *engine.Session, output *strings.Builder, program, want string) {
	t.Helper()
	do(t, session, func() error { return writeResult(session, program, output) })
	if output.String() != want {
		t.Errorf("%s\n got %s\nwant %s", program, output, want)
	}
}

func TestCheckSudokuAccepts288Grids(t *testing.T) {
	t.Parallel()
	session, output := newSession(t)
	expectWritten(t, session, output, `
		(define rows (permutations '(1 2 3 4)))
		(for*/fold ([all 0] [valid 0]) ([a rows] [b rows] [c rows] [d rows])
		  (values (+ all 1) (if (checkSudoku (list a b c d)) (+ valid 1) valid)))`, "331776 288")
}

func TestCheckSudokuFindsEachKindOfFault(t *testing.T) {
	session, output := newSession(t)
	expectWritten(t, session, output, `
		(map checkSudoku '(((1 2 3 4) (2 3 4 1) (3 4 1 2) (4 1 2 3))
		                   ((1 2 3 4) (3 4 1 2) (1 2 3 4) (3 4 1 2))
		                   ((1 3 1 3) (2 4 2 4) (3 1 3 1) (4 2 4 2))))`, "(#f #f #f)")
}

func TestAMillionItemsReadPrintAndCompare(t *testing.T) {
	t.Parallel()
	session, output := newSession(t)
	expectWritten(t, session, output, `
		(define long (range 1000000))
		(equal? long (read (open-input-string (~s long))))`, "#t")
}
