package layout

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// DefaultWidth is the number of columns that pretty-print starts with.
const DefaultWidth = 79

// A Form is how to lay out a list that looks like code.
type Form struct {
	Shape
	Clauses    int  // so many operands are not expressions, as let's bindings are not
	ClauseBody bool // nor are the items below the first line, as in cond
}

// Forms gives the Form of a list that starts with a name. isNamed says that a name comes next too.
type Forms func(name string, isNamed bool) Form

// Fprint writes v as pretty-print does, in lines of at most width characters where
// its atoms allow. It does not end the last line. Its error is the writer's or the meter's.
func Fprint(w io.Writer, v value.Value, options printer.Options, width int, forms Forms) error {
	flat := flatText{meter: options.Meter}
	options.OnAtom = flat.markAtom
	if err := printer.Fprint(&flat, v, options); err != nil {
		return err
	}
	text := flat.text.String()
	if len(text) <= width {
		return Text{flat: text}.Write(w)
	}
	t, err := flat.parse()
	if err != nil {
		return err
	}
	t.shape(t.open[0], forms, false, 0)
	return Page{Columns: width, Width: utf8.RuneCountInString}.Break(text, t.open[0]).Write(w)
}

// shape gives the lists in n their shapes. A clause is part of a form around it, and no form itself.
func (t *tree) shape(n *Node, forms Forms, isClause bool, depth int) {
	if len(n.Items) == 0 || depth > maxDepth {
		return
	}
	var form Form
	switch opener := strings.TrimLeft(t.text[n.Start:n.Items[0].Start], "'`,@"); {
	case opener == "#<":
		form.Indent = -1
	case opener == "(" && !isClause && len(n.Items) > 1 && t.word(n.Items[1]) != ".":
		form = forms(t.word(n.Items[0]), len(n.Items) > 2 && t.isName(n.Items[1]))
	}
	n.Shape = form.Shape
	for i, item := range n.Items {
		t.shape(item, forms, i > 0 && (i <= form.Clauses || form.ClauseBody && i > form.Beside), depth+1)
	}
}

func (t *tree) word(n *Node) string { return t.text[n.Start:n.End] }

// isName reports whether n looks like a symbol.
func (t *tree) isName(n *Node) bool {
	return len(n.Items) == 0 && strings.IndexAny(t.word(n), "(\"#'`,0123456789") != 0
}
