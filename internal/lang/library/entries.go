package library

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// An Entry describes one public name, for help, completion and the reference page.
type Entry struct {
	Name    string
	Library string // the path to require; "" for a standard name
	Title   string // of its family
	IsForm  bool
	Usage   string
	Help    string
	Example string      // EXPRESSION => RESULT
	Source  source.Span // of its definition, if that is in Scheme
	Lesson  bool        // it is one of the sudoku names, which can be left out
}

// Entries describes every standard name, family by family.
func (l *Library) Entries() []Entry { return slices.Clone(l.entries()) }

// IsForm reports whether a public name is syntax.
func (l *Library) IsForm(name string) bool { return l.forms()[name] }

func (l *Library) findForms() map[string]bool {
	forms := map[string]bool{}
	for _, entry := range l.entries() {
		forms[entry.Name] = entry.IsForm
	}
	return forms
}

// EntriesOf describes the names that the module at a path defines and exports.
func (l *Library) EntriesOf(path string) ([]Entry, error) {
	module, err := l.Syntax.Module(path)
	if module == nil || err != nil {
		return nil, err
	}
	exportedAs := map[string]string{}
	for _, name := range module.Exports() {
		if global := module.Export(name); global.Space == module.Space() {
			exportedAs[global.Name.String()] = name.String()
		}
	}
	entries := describe(module)
	for i, entry := range entries {
		entries[i].Name = cmp.Or(exportedAs[entry.Name], entry.Name)
	}
	return public(entries), nil
}

// Describe gives the entry for a library's global, be it a variable or a form.
func (l *Library) Describe(global core.Global) (entry Entry, found bool) {
	module := l.Syntax.ModuleOf(global.Space)
	if module == nil {
		return entry, false
	}
	entries := l.entries()
	if module.Path != "" {
		entries = describe(module)
	}
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == global.Name.String() }); i >= 0 {
		return entries[i], true
	}
	return entry, false
}

// public leaves out private names, and a language's hooks such as #%app, which nobody writes.
func public(entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(entry Entry) bool {
		return prelude.IsPrivate(entry.Name) || entry.Library != "" && strings.HasPrefix(entry.Name, "#%")
	})
}

func describe(module *expand.LibraryModule) (entries []Entry) {
	add := func(entry Entry) {
		entry.Library = module.Path
		entries = append(entries, entry)
	}
	for _, form := range module.Forms() {
		add(Entry{Name: form.Name, Title: cmp.Or(form.Title, "Forms"), IsForm: true, Usage: form.Usage, Help: form.Help, Example: form.Example})
	}
	for _, family := range module.Families {
		for _, p := range family.Primitives {
			add(Entry{Name: p.Name(), Title: family.Title, Usage: p.Signature, Help: p.Help, Example: p.Example})
		}
	}
	definitions := module.Index.All()
	for i := range definitions {
		d := &definitions[i]
		doc := d.Doc()
		add(Entry{
			Name: d.Name, Title: d.Title(), IsForm: d.IsMacro, Source: d.Span(), Lesson: d.IsLesson(),
			Usage: doc.Usage, Help: doc.Help, Example: doc.Example,
		})
	}
	return entries
}
