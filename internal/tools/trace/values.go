package trace

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/draw"
	"github.com/shido-scheme/shido/internal/tools/page"
)

const (
	maxText      = 1000 // characters that are kept of a value
	smallText    = 24   // columns; a longer value goes by a name or a label
	maxArguments = 20
	maxCell      = 12 // columns
)

// A Value is a value as it was at one moment. A large one that is seen again,
// unchanged, is the same *Value.
type Value struct {
	Text    string
	Name    string     // of the global that held it, if it is large; or a procedure's own
	Summary string     // such as "12 lists", where that says more than the start of Text
	Grid    [][]string // if it is a small list of lists of one length
	Boxes   string     // if it is small and holds other values, and Options.Boxes is set
}

func (v *Value) isLarge() bool { return term.Width(v.Text) > smallText }

// An album takes and keeps the pictures of values.
type album struct {
	style   printer.Style
	boxes   bool
	gallery *page.Gallery // nil unless the trace is for a page
	taken   map[picture]*Value
	names   map[picture]string
}

type picture struct {
	of   value.Value
	text string
}

// newAlbum notes the globals as they are now. One that changes will not go by its name.
func newAlbum(session *engine.Session, form core.Node, boxes bool) *album {
	a := &album{style: session.Context().Style, boxes: boxes, taken: map[picture]*Value{}, names: map[picture]string{}}
	if boxes {
		a.gallery = new(page.Gallery)
	}
	space := session.Scope().Space()
	var globals []core.Global
	core.Walk(form, func(node core.Node) bool {
		if ref, ok := node.(*core.GlobalRef); ok {
			globals = append(globals, ref.Global)
		}
		return true
	})
	mentioned := len(globals)
	for name := range session.Machine().Defined(space) {
		globals = append(globals, core.Global{Space: space, Name: name})
	}
	slices.SortFunc(globals[mentioned:], func(a, b core.Global) int { return strings.Compare(a.Name.String(), b.Name.String()) })
	for _, d := range lessonDefinitions() {
		globals = append(globals, core.Global{Space: space, Name: value.Intern(d.Name)})
	}
	// Of two names for one value, the earlier wins.
	for _, global := range slices.Backward(globals) {
		if v, err := session.Machine().Lookup(global); err == nil && !v.IsAbsent() && !v.IsProcedure() {
			a.names[picture{v, a.print(v)}] = term.Safe(global.Name.String())
		}
	}
	return a
}

func (a *album) print(v value.Value) string {
	results := v.Results()
	if len(results) == 1 {
		return term.Safe(printer.Sprint(v, printer.Options{Mode: printer.Print, Style: a.style, MaxLength: maxText, Fields: true, Substitute: a.gallery.Mark}))
	}
	texts := []string{"values"}
	for _, result := range results[:min(len(results), maxArguments)] {
		texts = append(texts, a.print(result))
	}
	if len(results) > maxArguments {
		texts = append(texts, "…")
	}
	return "(" + strings.Join(texts, " ") + ")"
}

func (a *album) take(v value.Value) *Value {
	if v.Procedure() != nil {
		name := procedureName(v)
		return &Value{Text: name, Name: name}
	}
	key := picture{v, a.print(v)}
	if known := a.taken[key]; known != nil {
		return known
	}
	taken := &Value{Text: key.text}
	isWhole := len(key.text) < maxText
	if isWhole {
		taken.Grid = gridOf(v)
	}
	if isWhole && a.boxes {
		taken.Boxes = draw.Picture(v, draw.Fitting, term.Style{})
	}
	if taken.isLarge() {
		taken.Name, taken.Summary = a.names[key], summary(v)
		a.taken[key] = taken
	}
	return taken
}

// arguments gives a call's arguments as they were written: without those left out, and with the rest list spread.
func (a *album) arguments(lambda *core.Lambda, args []value.Value) (taken []Argument) {
	for i, param := range lambda.Params {
		if args[i].IsAbsent() {
			continue
		}
		argument := Argument{Parameter: term.Safe(param.Var.Name.String()), Value: a.take(args[i])}
		if param.IsKeyword() {
			argument.Keyword = "#:" + term.Safe(param.Keyword.String())
		}
		taken = append(taken, argument)
	}
	if lambda.Rest == nil {
		return taken
	}
	name := term.Safe(lambda.Rest.Name.String())
	for item := range args[len(lambda.Params)].Items() {
		if len(taken) >= maxArguments {
			return append(taken, Argument{Parameter: name, Value: &Value{Text: "…"}})
		}
		taken = append(taken, Argument{Parameter: name, Value: a.take(item)})
	}
	return taken
}

// maxSummed bounds the work of a summary.
const maxSummed = 10_000

func summary(v value.Value) string {
	var lists int64
	for ; v.IsPair() && v.Pair().Car.IsPair() && lists < maxSummed; v = v.Pair().Cdr {
		lists++
	}
	if !v.IsNull() || lists < 2 {
		return ""
	}
	return english.CountOrNo(lists, "list")
}

// itemsOf gives the items of a list or a vector.
func itemsOf(v value.Value) []value.Value {
	if v.Is(value.KindVector) {
		return v.Vector().Items
	}
	if _, proper := v.Length(); proper {
		return slices.Collect(v.Items())
	}
	return nil
}

func gridOf(v value.Value) (grid [][]string) {
	for _, row := range itemsOf(v) {
		var cells []string
		for _, item := range itemsOf(row) {
			text := term.Safe(printer.Sprint(item, printer.Options{Mode: printer.Write, Fields: true}))
			if term.Width(text) > maxCell {
				return nil
			}
			cells = append(cells, text)
		}
		if len(cells) < 2 || len(grid) > 0 && len(cells) != len(grid[0]) {
			return nil
		}
		grid = append(grid, cells)
	}
	if len(grid) < 2 {
		return nil
	}
	return grid
}

// labels numbers the large values that have no name and appear more than once, in order of appearance.
func (t *Trace) labels() map[*Value]int {
	var order []*Value
	uses := map[*Value]int{}
	use := func(v *Value) {
		if v != nil && v.Name == "" && v.isLarge() {
			if uses[v]++; uses[v] == 1 {
				order = append(order, v)
			}
		}
	}
	t.Top.each(func(c *Call) {
		for _, argument := range c.Args {
			use(argument.Value)
		}
		use(c.Result)
	})
	labels := map[*Value]int{}
	for _, v := range order {
		if uses[v] > 1 {
			labels[v] = len(labels) + 1
		}
	}
	return labels
}
