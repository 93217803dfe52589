package marking

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A failure is what a student is told of one check.
type failure struct {
	call, expected, got string
	differ              string // where they first do
	report              string // in place of got
	remark              string // in place of all those
	hint                string
}

func (f failure) withError(err error, s *sitting) failure {
	if err == nil {
		return f
	}
	d := s.explain(err)
	if !d.Span.InProgram() {
		d.Span = source.Span{}
	}
	d.Related = slices.DeleteFunc(d.Related, func(label source.Label) bool { return !label.Span.InProgram() })
	if !d.Span.Known() && len(d.Related) > 0 {
		d.Span, d.Related = d.Related[0].Span, d.Related[1:] // the check's call is at fault only for what the student defined
	}
	f.got, f.differ, f.report = "", "", draw(d)
	return f
}

func (f failure) String() string {
	text := f.call + "\n"
	for _, line := range [][2]string{{"actual:   ", f.got}, {"expected: ", f.expected}, {"differ:   ", f.differ}, {"", f.report + f.remark}, {"hint:     ", f.hint}} {
		if line[1] != "" {
			text += indent(line[0] + line[1])
		}
	}
	return text
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  ") + "\n"
}

// explain gives a diagnostic that the caller may change. The session may be nil.
func explain(err error, session *engine.Session) *source.Diagnostic {
	own := *report.Explain(err, session)
	own.Related, own.Details = slices.Clone(own.Related), slices.Clone(own.Details)
	return &own
}

// draw bounds a report, since a student chooses the message of an error.
func draw(d *source.Diagnostic) string {
	const longest = 2000
	var text strings.Builder
	report.Write(&text, d, term.Style{})
	if text.Len() > longest {
		return strings.ToValidUTF8(text.String()[:longest], "") + "...\n"
	}
	return text.String()
}

const longestValue = 400 // characters

var asData = printer.Options{Mode: printer.Write, Fields: true}

// printing is how a program's feedback shows values: as data, or as its teaching language does.
func (p *program) printing() printer.Options {
	if p.module != nil && (p.module.Language.Style.Constructors || p.module.Language.Style.Datatypes) {
		return printer.Options{Mode: printer.Print, Style: p.module.Language.Style, Fields: true}
	}
	return asData
}

// show writes a value that holds a struct as one would type it, as reports do.
func show(how printer.Options, v value.Value) string {
	how.MaxLength = longestValue
	text := printer.Sprint(v, how)
	if strings.Contains(text, "#(struct:") {
		how.Mode, how.Style.Expressions = printer.Print, true
		return printer.Sprint(v, how)
	}
	return text
}

// describe gives a check's expression, and the data that the names in it stand for.
func (m *Marker) describe(how printer.Options, c *check, inputs []value.Value) string {
	lines := []string{Label(c.Check)}
	where := func(name fmt.Stringer, v value.Value) {
		if line := fmt.Sprintf("  where %s is %s", name, show(how, v)); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for i, v := range inputs {
		where(c.Inputs[i].Name.Value.Symbol(), v)
	}
	for _, global := range m.argumentsOf(c) {
		for _, given := range m.givens {
			if define, ok := given.node.(*core.Define); ok && slices.Contains(given.defines, global) {
				if constant, ok := define.Value.(*core.Const); ok {
					where(global.Name, constant.Value)
				}
			}
		}
	}
	return strings.Join(lines, "\n")
}

// argumentsOf lists the globals that a check hands whole to the student's
// functions. Any other may hold a hidden check's data too.
func (m *Marker) argumentsOf(c *check) (globals []core.Global) {
	core.Walk(c.call.node, func(node core.Node) bool {
		call, isCall := node.(*core.Call)
		if !isCall {
			return true
		}
		if callee, ok := call.Procedure.(*core.GlobalRef); ok && slices.Contains(m.names, callee.Global.Name.String()) {
			for _, argument := range call.Args {
				if reference, ok := argument.(*core.GlobalRef); ok {
					globals = append(globals, reference.Global)
				}
			}
		}
		return true
	})
	return globals
}

// whyMissing words the lack of one of the rubric's names.
func (m *Marker) whyMissing(p *program, name string) string {
	if _, bound := p.bindings[name]; bound {
		return name + " has no value, since its definition failed."
	}
	if near, at := m.nearMiss(p, name); near != "" {
		return fmt.Sprintf("%s is not defined, but %s is, at %s. The name must be spelt exactly %s.", name, near, at, name)
	}
	if len(p.faults) > 0 && strings.Contains(p.sources[0].Text, name) {
		return name + " is not defined, or its definition could not be read."
	}
	return name + " is not defined."
}

func (m *Marker) nearMiss(p *program, name string) (near string, at source.Span) {
	plain := func(name string) string {
		return strings.NewReplacer("-", "", "_", "", "?", "").Replace(strings.ToLower(name))
	}
	wanted := plain(name)
	least := min(len(wanted)/4, 2) + 1
	for _, s := range p.steps {
		for _, global := range s.defines {
			other := global.Name.String()
			isAsked := slices.ContainsFunc(m.names, func(asked string) bool { return p.bindings[asked] == global })
			if isAsked || other == name || len(other) > 2*len(name) {
				continue
			}
			if distance := levenshtein.ComputeDistance(wanted, plain(other)); distance < least {
				near, at, least = other, s.node.Place().Span, distance
			}
		}
	}
	return near, at
}

// remarks tells what was passed over in a program, and what Racket would refuse.
func (p *program) remarks() (remarks []string) {
	const shown = 5
	for _, fault := range p.faults[:min(len(p.faults), shown)] {
		remarks = append(remarks, "Passed over:\n"+indent(draw(fault)))
	}
	if len(p.faults) > shown {
		remarks = append(remarks, "More forms were passed over after these.\n")
	}
	for _, extra := range p.forgiven[:min(len(p.forgiven), shown)] {
		remarks = append(remarks, "Marked without the extra bracket:\n"+indent(draw(extra)))
	}
	for _, note := range p.notes[:min(len(p.notes), shown)] {
		remarks = append(remarks, draw(note))
	}
	return remarks
}
