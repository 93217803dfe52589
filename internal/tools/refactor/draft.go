package refactor

import (
	"context"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// A Draft is a main file, with what each of its names means.
type Draft struct {
	Code *program.Program

	config      engine.Config
	text        *tree.Tree
	names       map[source.Span]expand.Mention
	binders     map[expand.Referent]source.Span
	assigned    map[expand.Referent]bool
	spelt       map[string]bool       // in any file, in lower case
	expressions map[source.Span]*link // as they are written
}

// A link is the last node of a path. Paths share their starts, or deep code would take quadratic memory.
type link struct {
	node  core.Node
	outer *link
}

// Open reads and expands a file. It refuses one with a mistake other than its unwritten parts.
func Open(ctx context.Context, config engine.Config, file *source.File) (*Draft, error) {
	d := &Draft{
		config: config, text: tree.Read(file), names: map[source.Span]expand.Mention{}, binders: map[expand.Referent]source.Span{},
		assigned: map[expand.Referent]bool{}, spelt: map[string]bool{}, expressions: map[source.Span]*link{},
	}
	config.Note, config.Warn = nil, nil
	session := engine.New(config)
	session.Expander().Options.OnMention = d.note
	err := session.Do(ctx, func() (err error) {
		d.Code, err = session.Load(file, engine.Policy{KeepGoing: true})
		return err
	})
	if err != nil {
		return nil, err
	}
	if mistake := d.Code.FirstMistake(); mistake != nil {
		return nil, mistake
	}
	return d, nil
}

func (d *Draft) note(m expand.Mention) {
	if strings.HasPrefix(m.Name, "#%") && m.Span.Text() != m.Name {
		return // a language has put it round what is written there
	}
	d.spelt[strings.ToLower(m.Name)] = true
	switch m.Role {
	case expand.Binds:
		d.binders[m.Referent] = m.Span
	case expand.Sets:
		d.assigned[m.Referent] = true
	default:
	}
	if _, seen := d.names[m.Span]; !seen {
		d.names[m.Span] = m
	}
}

// expressionAt gives the path to the expression that is written as a node, or nil if the node is none.
func (d *Draft) expressionAt(node *tree.Node) (path program.Path) {
	if len(d.expressions) == 0 {
		for _, form := range d.Code.Forms {
			d.noteExpression(&link{node: form.Node})
		}
	}
	for l := d.expressions[node.Span]; l != nil; l = l.outer {
		path = append(path, l.node)
	}
	slices.Reverse(path)
	return path
}

func (d *Draft) noteExpression(l *link) {
	at := l.node.Place()
	if at.Whole && at.From != nil {
		at.Span, at.Generated = at.From.Form.Span, false
	}
	_, isDefinition := l.node.(*core.Define)
	if _, seen := d.expressions[at.Span]; !seen && isDefinition {
		d.expressions[at.Span] = nil
	} else if !seen && !at.Generated {
		d.expressions[at.Span] = l
	}
	core.EachChild(l.node, func(child core.Node) { d.noteExpression(&link{child, l}) })
}

// isOwnMacro reports whether a word names a macro that the program defines, other than a struct's name.
func (d *Draft) isOwnMacro(word *tree.Node) bool {
	if word == nil {
		return false
	}
	m := d.names[word.Span]
	binder, isOwn := d.binders[m.Referent]
	return m.Macro != nil && isOwn && (binder.File != word.File || !strings.HasSuffix(d.text.At(binder.Start).Parent.Head(), "struct"))
}

// isBoundIn reports whether what a mention means is bound inside a node.
func (d *Draft) isBoundIn(m expand.Mention, node *tree.Node) bool {
	binder, known := d.binders[m.Referent]
	return known && node.Contains(binder)
}

// Find gives the first list in the file that is written as an expression is, but for spaces and
// comments. With a line other than 0, it must start there.
func (d *Draft) Find(expression string, line int) (at source.Span, found bool) {
	wanted := tree.Read(&source.File{Text: expression}).Root
	if wanted.Part(0) == nil || wanted.Part(1) != nil {
		return at, false
	}
	d.text.Root.Walk(func(node *tree.Node) bool {
		isSame := func(a, b *tree.Node) bool { return a.Text() == b.Text() }
		if !found && node.Parent != nil && (line == 0 || node.Line() == line) && alike(wanted.Part(0), node, isSame) {
			at, found = node.Span, true
		}
		return !found && !node.IsComment()
	})
	return at, found
}
