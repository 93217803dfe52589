// Package brackets finds where a bracket or a quote is missing or extra.
//
// Counting brackets shows only that one is missing, somewhere. So this package
// tries each place where one could be put in or taken out, reads the form as it
// would then be, and picks the reading that agrees best with the indentation
// and with the usual shapes of if, let, cond and their kin.
package brackets

import (
	"errors"
	"math"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// ErrUnbalanced is the cause of an error about brackets that do not pair up.
var ErrUnbalanced = errors.New("brackets do not pair up")

// Diagnose explains brackets that do not pair up. The text runs on from the
// start of the faulty form, and the fault showed at the offset noticed, which
// is the form's start if the text ended too soon. It gives nil if no one edit
// mends the form.
func Diagnose(text source.Span, noticed int) *source.Diagnostic {
	marks := formAt(text, noticed)
	if len(marks) == 0 {
		return nil
	}
	if surplus(marks) == 0 {
		return wrongBracket(marks, noticed)
	}
	if best, found := bestRepair(marks); found {
		return explain(marks, best)
	}
	return nil
}

// StrayAfter looks for a bracket with nothing to close, from a form that has
// ended up to the next at the margin. The text runs on from the form's start.
// It gives the bracket, or else the offset up to which there is none.
func StrayAfter(text source.Span, formEnd int) (stray token.Token, clearUpTo int) {
	cursor := newCursor(text)
	first := cursor.next()
	cursor.skipTo(formEnd)
	for depth := 0; ; {
		next := cursor.next()
		if next.Kind == token.End || startsForm(next, first) {
			return token.Token{}, next.Start
		}
		if depth += next.nesting(); depth < 0 {
			return next.Token, next.End
		}
	}
}

// Misplaced explains a form that balances only because a closing bracket is in
// the wrong place, as its indentation shows. It gives nil unless moving that
// bracket makes the indentation fit and also gives the form a better shape.
func Misplaced(form source.Span) *source.Diagnostic {
	marks := formAt(form, form.End)
	if len(marks) == 0 {
		return nil
	}
	var written, moved reading
	if written.read(marks, math.MaxInt); !written.balanced {
		return nil
	}
	var best []edit
	least := written.cost()
	for _, move := range moves(marks, written.strained) {
		moved.read(marks, least, move...)
		clearlyBetter := moved.layout+odd <= written.layout && moved.shape+odd <= written.shape
		if moved.balanced && clearlyBetter && moved.worstLayout < wrong && moved.cost() < least {
			best, least = move, moved.cost()
		}
	}
	if best == nil {
		return nil
	}
	return explainMove(marks, best[0], best[1])
}
