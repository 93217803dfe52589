package repl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// libraryEntries describes the library's names that this session has.
func (r *REPL) libraryEntries() []library.Entry {
	return slices.DeleteFunc(engine.Library().Entries(), func(entry library.Entry) bool {
		return entry.Lesson && r.session.Config().NoSudoku
	})
}

func (r *REPL) libraryEntry(name string) (entry library.Entry, found bool) {
	if offer, _ := r.session.Expander().Variable(r.session.Scope(), value.Intern(name)); offer.Variable.Space.IsLibrary() && offer.Variable.Space != core.Library {
		return engine.Library().Describe(offer.Variable)
	}
	for _, entry := range r.libraryEntries() {
		if entry.Name == name {
			return entry, true
		}
	}
	entries, _ := engine.Library().EntriesOf(engine.Library().Syntax.Offering(name))
	if i := slices.IndexFunc(entries, func(entry library.Entry) bool { return entry.Name == name }); i >= 0 {
		return entries[i], true
	}
	return entry, false
}

// namesInScope lists the user's names and the library's, sorted.
func (r *REPL) namesInScope() []string {
	names, isClosed := r.session.Scope().LanguageNames()
	names = append(names, r.session.Scope().Names()...)
	if !isClosed {
		for _, entry := range r.libraryEntries() {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// definedAt gives the place of the user's definition of a name that holds now.
func (r *REPL) definedAt(name string) (at source.Span, found bool) {
	at, found = r.session.Scope().DefinedAt(value.Intern(name))
	if before, failed := r.failed[at]; failed {
		at = before
	}
	return at, found && at.InProgram()
}

// definition gives the form in which the user defined a name, or nil.
func (r *REPL) definition(name string) *syntax.Node {
	at, found := r.definedAt(name)
	if !found {
		return nil
	}
	_, _, body, _ := parser.Header(at.File)
	for forms := r.newParser(body); ; {
		form, err := forms.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			forms.Recover()
		case form.Span.Contains(at):
			return form
		}
	}
}

// commentAbove gives the comment lines directly above a definition, as they are written.
func commentAbove(definition source.Span) string {
	file, first := definition.File, definition.Line()
	for first > 1 && strings.HasPrefix(file.Line(first-1).Text(), ";") {
		first--
	}
	return file.Text[file.Line(first).Start:file.Line(definition.Line()).Start]
}

// usage gives the head of a definition, such as (square x), or else the bare name.
func usage(name string, definition *syntax.Node) string {
	if len(definition.Items) > 2 && definition.Items[1].Kind == syntax.List && definition.Items[1].Head() != nil &&
		definition.Items[1].Head().Name() == name {
		return strings.Join(strings.Fields(definition.Items[1].Span.Text()), " ")
	}
	return name
}

// describe gives a line for one of the user's names: how to call it, or else its value.
func (r *REPL) describe(name string, width int) string {
	v, _ := r.session.Machine().Lookup(core.Global{Space: r.session.Scope().Space(), Name: value.Intern(name)})
	definition := r.definition(name)
	if definition != nil && usage(name, definition) != name {
		return usage(name, definition)
	}
	if v == value.Absent {
		return name
	}
	options := port.PrintOptions(r.session.Context(), printer.Print)
	options.MaxLength = max(width-len(name)-len(" = "), 20)
	return name + " = " + printer.Sprint(v, options)
}

func (r *REPL) env(session *engine.Session, _ Argument, out Output) error {
	names := slices.DeleteFunc(session.Scope().Names(), func(name string) bool {
		_, found := r.definedAt(name)
		return !found
	})
	if len(names) == 0 {
		fmt.Fprintln(out, r.styled(term.Faint, "; nothing is defined yet"))
	}
	for _, name := range names {
		fmt.Fprintln(out, r.code(r.describe(name, out.Width)))
		if err := session.Context().Check(); err != nil {
			return err
		}
	}
	return nil
}

func (r *REPL) source(_ *engine.Session, argument Argument, out Output) error {
	name := nameIn(argument)
	entry, inLibrary := r.libraryEntry(name)
	text := entry.Source
	if definition := r.definition(name); definition != nil {
		text = definition.Span
	}
	switch {
	case text.Known():
		code := strings.TrimSpace(text.Text())
		if !strings.HasPrefix(code, ";") {
			code = commentAbove(text) + code
		}
		fmt.Fprintln(out, r.code(code))
	case inLibrary:
		fmt.Fprintln(out, r.styled(term.Faint, "; "+name+" is built in, so it has no Scheme source"))
		r.showEntry(entry, out)
	default:
		return r.unknownName(name, argument.Span)
	}
	return nil
}

// nameIn gives the name in an argument, also if it is written as 'name or (name ...).
func nameIn(argument Argument) string {
	if words := strings.Fields(strings.Trim(argument.Text(), `'‘’"()`)); len(words) > 0 {
		return words[0]
	}
	return argument.Text()
}

func (r *REPL) unknownName(name string, at source.Span) error {
	const mostListed = 8
	problem, names := source.Errorf(at, "nothing is named %s", name), r.namesInScope()
	problem.Hint = hint.Spelling(name, names)
	names = slices.DeleteFunc(names, func(other string) bool {
		return !strings.Contains(strings.ToLower(other), strings.ToLower(name))
	})
	if len(names) > mostListed {
		names = append(names[:mostListed], "...")
	}
	if len(names) > 0 {
		problem.Details = []string{"it is part of " + strings.Join(names, " ")}
	}
	return problem
}
