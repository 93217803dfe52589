package lsp

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/internal/read/comments"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// A kind is the sort of thing that a name stands for.
type kind uint8

const (
	variable kind = iota
	parameter
	function
	macro
	structure
)

// A description is what an editor shows for a name.
type description struct {
	kind    kind
	usages  []string // ways to call it, such as (square x)
	code    string   // for a variable: the text that binds it
	help    string
	example string
	library string // the one to require
}

func (ix *index) describe(referent expand.Referent) (d description, found bool) {
	if binders := ix.binders[referent]; binders != nil {
		return ix.describeOwn(binders[0]), true
	}
	entry, found := ix.entry(referent)
	return describeEntry(entry), found
}

func describeEntry(entry library.Entry) description {
	d := description{kind: function, help: entry.Help, example: entry.Example, library: entry.Library}
	if strings.HasPrefix(entry.Usage, "(") {
		d.usages = strings.Split(entry.Usage, "\n")
	} else {
		d.kind, d.code = variable, entry.Usage
	}
	if entry.IsForm {
		d.kind = macro
	}
	return d
}

// describeOwn reads a binding as it is written, which also serves a form that is half typed.
func (ix *index) describeOwn(binder expand.Mention) description {
	name := ix.nodeAt(binder.Span)
	header := name
	for header.Parent != nil && header.Parent.IsList() && header.Parent.Part(0) == header {
		header = header.Parent
	}
	if header.Parent == nil {
		return description{}
	}
	d, form := description{kind: function}, header.Parent
	switch made := ix.typeUsage(binder); {
	case made != "":
		d.usages = []string{made}
		if isWritten(binder) && form.Part(1) == header {
			d.kind = structure
		}
	case isDefinition(form) && header != name && !strings.HasSuffix(form.Head(), "-values"):
		d.usages = []string{oneLine(header.Text())}
	case isDefinition(form) && header == name:
		d.usages, d.code = usagesOfValue(binder.Name, form.Part(2)), excerpt(form)
	case form.Head() == "let" && form.Part(1) == name:
		var variables []string
		for _, binding := range form.Part(2).Parts() {
			variables = append(variables, binding.Head())
		}
		return description{kind: function, usages: []string{callOf(binder.Name, variables...)}}
	case isParameterList(name.Parent) || header != name && isParameterList(form):
		return description{kind: parameter, code: binder.Name, help: "A parameter."}
	case header != name:
		d.usages, d.code, form = usagesOfValue(binder.Name, name.Parent.Part(1)), excerpt(name.Parent), header
	default:
		return description{code: binder.Name}
	}
	if d.help = helpOn(binder.Name, form); binder.Macro != nil && d.kind != structure {
		d.kind = macro
	} else if d.usages == nil {
		d.kind = variable
	}
	return d
}

func isDefinition(form *tree.Node) bool {
	return shape.Of(form.Head()).Indent == shape.LikeDefine && form.Head() != "local"
}

func isParameterList(list *tree.Node) bool {
	form := list.Parent
	return form != nil && form.Part(1) == list && !strings.HasSuffix(form.Head(), "-values") &&
		(isDefinition(form) || shape.Of(form.Head()).Kind == shape.Function)
}

// usagesOfValue gives the ways to call a name that is bound to a lambda or to syntax-rules.
func usagesOfValue(name string, value *tree.Node) (usages []string) {
	add := func(parameters *tree.Node, skip int) {
		var words []string
		for _, word := range parameters.Parts() {
			words = append(words, oneLine(word.Text()))
		}
		if rest := parameters.Word(); rest != "" {
			words = []string{".", rest}
		}
		usages = append(usages, callOf(name, words[min(skip, len(words)):]...))
	}
	for i, part := range value.Parts() {
		switch head := value.Head(); {
		case i == 1 && shape.Of(head).Kind == shape.Function:
			add(part, 0)
		case i > 0 && head == "case-lambda":
			add(part.Part(0), 0)
		case i > 1 && head == "syntax-rules":
			add(part.Part(0), 1)
		}
	}
	return usages
}

// typeUsage gives the call of a procedure that a struct or a record defines, or "".
func (ix *index) typeUsage(binder expand.Mention) string {
	for _, definition := range ix.program.Definitions(binder.Global) {
		if definition.Use == nil {
			continue
		}
		for _, made := range definition.Use.Types {
			if arity, found := made.Procedures[binder.Global.Name]; found {
				return callOf(binder.Name, typeParameters(made, binder.Name, arity.Min)...)
			}
		}
	}
	return ""
}

func typeParameters(made *core.Type, procedure string, count int) []string {
	switch {
	case procedure == made.Name || strings.HasPrefix(procedure, "make-") || count != 1 && count == len(made.Fields) && !strings.HasSuffix(procedure, "!"):
		return made.Fields[:min(count, len(made.Fields))]
	case strings.HasSuffix(procedure, "?") && count == 1:
		return []string{"v"}
	}
	return []string{made.Name, "value"}[:min(count, 2)]
}

func callOf(name string, parameters ...string) string {
	return "(" + strings.Join(append([]string{name}, parameters...), " ") + ")"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func excerpt(node *tree.Node) string {
	const width = 72
	return term.Cut(oneLine(strings.ToValidUTF8(node.Text()[:min(node.End-node.Start, 8*width)], "")), width)
}

// helpOn gives the heading of a definition, or else the comment after it on its line.
func helpOn(name string, form *tree.Node) string {
	if lines := comments.On(name, form.Span).Lines(); lines != nil {
		return strings.Join(lines, "\n")
	}
	rest, _, _ := strings.Cut(form.File.Text[form.End:], "\n")
	if comment, found := strings.CutPrefix(strings.TrimSpace(rest), ";"); found {
		return strings.TrimLeft(comment, "; \t")
	}
	return ""
}
