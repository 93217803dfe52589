// Package trace records which call made which value, as a tree of bounded size.
//
// The tree holds the calls of the user's functions. A procedure of the library
// appears only where it calls one of them, as map does, or is a stage of the call asked about.
package trace

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// Options say what to record.
type Options struct {
	Depth int      // the most levels under the top call; 0 for as many as fit
	Only  []string // if any, the functions to show
	All   bool     // unfold all recursion, and show the calls of the library's procedures
	Large bool     // keep more than a terminal could show
	Boxes bool     // it is for a page: draw each pair and each picture too
}

// A Trace is the tree of one expression's calls.
type Trace struct {
	Expression string
	Top        *Call
	Result     value.Value
	Stopped    *Call              // where the run failed, if it did
	Failure    *source.Diagnostic // the caller's report of that, for the page and the JSON
	Unseen     []string           // those of Options.Only that were never called

	gallery *page.Gallery
	options Options
	isFull  bool // calls were left out that a greater Depth would not bring
}

// A Call is a call of a function, or else the whole expression, a loop or one of its turns.
type Call struct {
	Name   string
	Args   []Argument
	Locals []Argument
	Result *Value // nil if it never returned
	Calls  []*Call

	Tail         bool // it took its caller's place. The turns of a loop all stand under the first
	Library      bool
	IsExpression bool // Name is the expression's text
	IsLoop       bool // Calls are its turns
	IsTurn       bool // Args are the loop's variables
	Failed       bool // it was in progress when the run failed

	Folded      int64 // calls of itself that it stands for
	Omitted     int64 // other calls inside it that the tree lacks
	FoldedTurns int64 // of its loops that have no table
	Skipped     int64 // turns of a loop that its table lacks, just before the last

	Site, Definition source.Span

	lambda    *core.Lambda
	variables []*core.Var // of Locals
	parent    *Call
	depth     int
	asked     bool // its recursion is what the user asked about
	gapped    bool // calls between it and its Calls may be missing
	cut       bool // it has been taken out of the tree
}

// An Argument is a value that a call was given, or one of its local variables.
type Argument struct {
	Parameter string
	Keyword   string // with its #:, if it has one
	Value     *Value
}

// Run evaluates an expanded form. If that fails, the trace shows how far it came.
// Like all that runs code, it is called inside the session's Do.
func Run(session *engine.Session, form core.Node, options Options) (*Trace, error) {
	top := &Call{Name: term.Cut(term.OneLine(form.Place().Span.Text()), maxText), IsExpression: true, Site: form.Place().Span}
	options.Only = session.Language().Fold(options.Only...)
	r := newRecorder(session, form, top, options)
	session.Machine().Trace(r)
	defer session.Machine().Trace(nil)
	result, err := session.RunNode(form)

	if err == nil {
		r.leaveLoops(&r.frames[0], nil)
	}
	t := &Trace{Expression: top.Name, Top: top, Result: result, Unseen: r.unseen(), options: options, isFull: r.isFull, gallery: r.album.gallery}
	if len(top.Calls) == 1 && top.Omitted == 0 && top.Calls[0].Site == top.Site && !top.Calls[0].IsLoop {
		t.Top = top.Calls[0]
	}
	if options.Depth > 0 {
		r.cutBelow(top, t.Top.depth+options.Depth)
	}
	if err != nil {
		t.Stopped = r.showPath(err)
	} else {
		t.Top.Result = r.album.take(result)
	}
	return t, err
}

// isPart reports whether c is a loop or a turn, and so no call of its own.
func (c *Call) isPart() bool { return c.IsLoop || c.IsTurn }

// IsTable reports whether c is a loop, or the library calling one function again and again.
func (c *Call) IsTable() bool {
	if c.IsLoop {
		return len(c.Calls) > 0
	}
	for _, row := range c.Calls {
		if row.lambda != c.Calls[0].lambda || len(row.Args) == 0 || len(row.Args) != len(c.Calls[0].Args) {
			return false
		}
	}
	return c.Library && !c.gapped && len(c.Calls) > 0
}

// each visits c and the calls inside it, in the order in which they are shown.
func (c *Call) each(visit func(*Call)) {
	visit(c)
	for _, inner := range c.Calls {
		inner.each(visit)
	}
}

// notes gives the remarks that stand beside a call.
func (c *Call) notes() (notes []string) {
	if c.Tail {
		notes = append(notes, "tail call")
	}
	if c.Folded > 0 {
		notes = append(notes, english.CountOrNo(c.Folded, "recursive call"))
	}
	if c.IsLoop {
		notes = append(notes, english.CountOrNo(int64(len(c.Calls))+c.Skipped, "turn"))
	}
	if c.FoldedTurns > 0 {
		notes = append(notes, english.CountOrNo(c.FoldedTurns, "loop turn"))
	}
	if c.Omitted > 0 && len(c.Calls) == 0 {
		notes = append(notes, english.CountOrNo(c.Omitted, "call")+" inside")
	}
	return notes
}

// ending says what became of a call that has no result.
func (t *Trace) ending(c *Call) string {
	switch {
	case c.Result != nil || c.isPart() && !c.Failed:
		return ""
	case c == t.Stopped:
		return "✗ stopped here"
	case c.Failed:
		return "✗"
	}
	return "did not return"
}

// rest says what is missing among the calls that are shown inside c, and before which of them.
func (c *Call) rest() (text string, at int) {
	switch last := len(c.Calls) - 1; {
	case c.Skipped > 0:
		return "… " + english.CountOrNo(c.Skipped, "more turn"), last
	case c.Omitted == 0 || last < 0:
		return "", -1
	case c.Calls[last].Failed: // the path to a failure comes last
		at = last
	default:
		at = last + 1
	}
	return "… " + english.CountOrNo(c.Omitted, "more call"), at
}

// Remarks says what the tree as a whole leaves out.
func (t *Trace) Remarks() (remarks []string) {
	var omitted, calls, turns int64
	t.Top.each(func(c *Call) { omitted, calls, turns = omitted+c.Omitted, calls+c.Folded, turns+c.FoldedTurns })
	var folded []string
	if calls > 0 {
		folded = append(folded, english.CountOrNo(calls, "recursive call"))
	}
	if turns > 0 && !t.isFull && t.options.Depth == 0 {
		folded = append(folded, english.CountOrNo(turns, "loop turn"))
	}
	if folded != nil {
		remarks = append(remarks, "Folded: "+strings.Join(folded, " and ")+". To unfold, add --all.")
	}
	if advice := "To see more, raise --depth or trace a smaller call."; omitted > 0 {
		if t.isFull {
			advice = "The tree is full: trace a smaller call, or use --only NAME."
		}
		remarks = append(remarks, "Left out: "+english.CountOrNo(omitted, "call")+". "+advice)
	}
	for _, name := range t.Unseen {
		remarks = append(remarks, "No function of yours named "+term.Safe(name)+" was called.")
	}
	return remarks
}
