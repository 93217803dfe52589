package why

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// The reference and the prelude run in the program's own interpreter, so that they
// can be given its very values, procedures too. Their names live in spaces apart.
const (
	referenceSpace core.Space = "#%reference"
	preludeSpace   core.Space = "#%prelude"
)

// loadReference runs a solution, and gives each definition its twin there.
func (q *Inquiry) loadReference(file *source.File) error {
	solution, err := q.expandReference(file)
	if engine.IsStop(err) {
		return err
	} else if err != nil {
		return faultyReference(file)
	}
	own := map[core.Space]bool{}
	for _, d := range q.definitions {
		own[d.global.Space] = true
	}
	types, changesState := q.structTypes(own), false
	spaces := []core.Space{solution.Scope.Space()}
	for _, form := range solution.Forms {
		if form.Runs && !slices.Contains(spaces, form.Space) {
			spaces = append(spaces, form.Space)
		}
	}
	for _, space := range spaces {
		if !own[space] { // a module that both require is there already
			q.session.Machine().Forget(space)
		}
	}
	for _, form := range solution.Forms {
		if !form.Runs || own[form.Space] || !mustRun(form.Node, &changesState) {
			continue
		}
		if q.runInReference(withTypes(form.Node, types), form.Space).err != nil && isDefine(form.Node) {
			return cmp.Or(q.stopped, faultyReference(file))
		}
		q.pair(form.Node, spaces[0])
	}
	for _, d := range q.definitions {
		if slices.Contains(spaces, d.global.Space) {
			d.reference = d.value
		}
	}
	return q.stopped
}

// faultyReference says no more, since a report would quote the text.
func faultyReference(file *source.File) error {
	return source.Errorf(source.Span{}, "the reference %s does not run", file.Name).WithHint("its author can see why by running it")
}

func (q *Inquiry) expandReference(file *source.File) (solution *program.Program, err error) {
	scratch := q.scratch(false)
	// With a name of its own, it is not taken for the program even if it is the same file.
	renamed := &source.File{Name: file.Name + string(referenceSpace), Text: file.Text, Objects: file.Objects}
	err = scratch.Do(q.session.Context().Context(), func() (err error) {
		solution, err = scratch.Load(renamed, engine.Policy{Scope: scratch.Expander().NewScope(referenceSpace)})
		return err
	})
	return solution, err
}

func (q *Inquiry) runInReference(form core.Node, space core.Space) outcome {
	return q.try(q.steps, func() (value.Value, error) { return q.session.RunCode(eval.Compile(form), space) })
}

func (q *Inquiry) structTypes(spaces map[core.Space]bool) (types []value.Value) {
	for _, p := range q.programs {
		for _, form := range p.Forms {
			spaces[form.Space] = true
		}
	}
	for space := range spaces {
		for _, v := range q.session.Machine().Defined(space) {
			if value.IsA[*value.StructType](v) {
				types = append(types, v)
			}
		}
	}
	return types
}

// withTypes has a form that defines a struct use the program's type of that name and those fields.
func withTypes(form core.Node, types []value.Value) core.Node {
	if begin, ok := form.(*core.Begin); ok {
		changed := &core.Begin{At: begin.At}
		for _, inner := range begin.Forms {
			changed.Forms = append(changed.Forms, withTypes(inner, types))
		}
		return changed
	}
	define, ok := form.(*core.Define)
	if !ok || define.From == nil {
		return form
	}
	makes, ok := define.Value.(*core.Let) // it binds the new type, and makes the procedures from that
	for _, v := range types {
		t, _ := value.As[*value.StructType](v)
		if ok && slices.ContainsFunc(define.From.Types, func(written *core.Type) bool {
			return written.Name == t.Name && slices.Equal(written.Fields, t.Fields) && isDefinedBy(written, define)
		}) {
			binding := core.Binding{Vars: makes.Bindings[0].Vars, Init: &core.Const{Value: v}}
			return &core.Define{At: define.At, Names: define.Names, Value: &core.Let{Bindings: []core.Binding{binding}, Body: makes.Body}}
		}
	}
	return form
}

// isDefinedBy tells apart the types of one macro's use, such as the variants of a datatype.
func isDefinedBy(t *core.Type, define *core.Define) bool {
	return slices.ContainsFunc(define.Names, func(name *core.GlobalRef) bool {
		_, isOwn := t.Procedures[value.Intern(name.Global.Name.String())]
		return isOwn
	})
}

// pair makes what a form of the reference has defined the twin of the program's definition of that name.
func (q *Inquiry) pair(form core.Node, main core.Space) {
	core.Walk(form, func(node core.Node) bool {
		define, ok := node.(*core.Define)
		for i := 0; ok && i < len(define.Names); i++ {
			global := define.Names[i].Global
			twin, _ := q.session.Machine().Lookup(global) // it has just been defined
			for _, d := range q.definitions {
				isBeside := global.Space == main && d.global.Space == q.session.Scope().Space() ||
					filepath.Base(string(global.Space)) == filepath.Base(string(d.global.Space))
				isFolded := strings.EqualFold(d.name(), global.Name.String()) && d.isFunction() && twin.IsProcedure() // as R5RS reads names
				isSame := d.global.Name == global.Name
				if isBest := isSame && isBeside || (isSame || isFolded) && d.reference.IsAbsent(); !isBest {
					continue
				}
				// If it is the same data, the reference takes the program's own, for which eq? holds too.
				if held := q.scan(d.value); !held.hasCode && !held.isMutable && !d.isShared && q.compareValues(twin, d.value, 0).verdict == right &&
					q.session.Machine().Define(global, d.value) == nil {
					twin = d.value
				}
				if d.reference = twin; len(define.Names) == 1 {
					d.model = define
				}
			}
		}
		return !ok
	})
}

func (q *Inquiry) byReference(c *call) (verdict, *evidence) {
	return q.byTwin(c, c.of.reference, "the reference")
}

// byPrelude knows the five functions of the assignment, on what the assignment gives them.
func (q *Inquiry) byPrelude(c *call) (verdict, *evidence) {
	name := cmp.Or(engine.Library().Prelude.SudokuFolded(c.of.name()), c.of.name())
	if d := engine.Library().Prelude.Find(name); d == nil || !d.IsSudoku() {
		return unknown, nil
	}
	args, _ := c.arguments()
	if name != "different" && name != "merge3" && (len(args) != 1 || !isSmallGrid(args[0])) {
		return unknown, nil
	}
	twin, err := q.session.Machine().Lookup(core.Global{Space: preludeSpace, Name: value.Intern(name)})
	if err != nil {
		return unknown, nil
	}
	return q.byTwin(c, twin, "the prelude")
}

func isSmallGrid(v value.Value) bool {
	hasFour := func(list value.Value) bool {
		n, proper := list.Length()
		return proper && n == 4
	}
	return hasFour(v) && !slices.ContainsFunc(slices.Collect(v.Items()), func(row value.Value) bool { return !hasFour(row) })
}

// byTwin judges a call by another version of its function, or a constant by another value.
func (q *Inquiry) byTwin(c *call, twin value.Value, by string) (verdict, *evidence) {
	if twin.IsAbsent() {
		return unknown, nil
	}
	want, before := outcome{result: twin}, q.work
	if c.lambda != nil {
		args, keywords := c.arguments()
		if !twin.IsProcedure() || keywords == nil && !program.Accepts(twin.Procedure().Arities(), len(args)) {
			return unknown, nil
		}
		want = q.apply(twin, c)
	}
	if c.isEndless() && want.err == nil && q.work-before > q.steps/10 { // the call may only be a little slower
		return unknown, nil
	}
	found, detail := q.compare(want, c.outcome)
	if found != wrong {
		return found, nil
	}
	// A test may give any true value, as member does. That is a fault only if it is the answer.
	if c.lambda != nil && c.err == nil && want.result == value.True && c.result.IsTrue() && c.result != value.Void && c.result != q.focus.result {
		return unknown, nil
	}
	return wrong, &evidence{by: by, expected: q.showExpected(want.result), detail: detail}
}
