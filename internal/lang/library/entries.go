package library

import (
	"cmp"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// An Entry describes one public name, for help, completion and the reference page.
type Entry struct {
	Name    string
	Title   string // of its family
	IsForm  bool
	Usage   string
	Help    string
	Example string      // EXPRESSION => RESULT
	Source  source.Span // of its definition, if that is in Scheme
	Lesson  bool        // it is one of the sudoku names, which can be left out
}

// Entries describes every public name, family by family.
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

func (l *Library) describeAll() []Entry {
	var entries []Entry
	add := func(entry Entry) {
		if !prelude.IsPrivate(entry.Name) {
			entries = append(entries, entry)
		}
	}
	for _, form := range l.Syntax.Forms() {
		add(Entry{Name: form.Name, Title: cmp.Or(form.Title, "Forms"), IsForm: true, Usage: form.Usage, Help: form.Help, Example: form.Example})
	}
	for _, family := range l.families {
		for _, p := range family.Primitives {
			add(Entry{Name: p.Name(), Title: family.Title, Usage: p.Signature, Help: p.Help, Example: p.Example})
		}
	}
	definitions := l.Prelude.All()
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
