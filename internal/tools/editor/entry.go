package editor

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/layout"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/lexer"
)

// An entry is text to evaluate inside the last program. If it brings a program, that is loaded first.
type entry struct {
	Text    string   `json:"text"`
	Program *program `json:"program"`
	All     bool     `json:"all"` // asks a view for what it would leave out
}

// withForms reads an entry, and hands on its forms inside the session's Do.
func (c *Conversation) withForms(ctx context.Context, e entry, work func([]*syntax.Node) error) *source.Diagnostic {
	if e.Program != nil {
		c.load(ctx, *e.Program)
	} else if c.session == nil {
		c.session = c.newSession(program{})
	}
	return c.try(ctx, c.session, func() error {
		file, err := lexer.Decode("entry", []byte(e.Text))
		if err != nil {
			return err
		}
		forms, err := c.session.ParseForms(file)
		if err != nil {
			return err
		}
		return work(forms)
	})
}

// withExpression evaluates all but the last of an entry's forms, and hands that one on, expanded.
func (c *Conversation) withExpression(ctx context.Context, e entry, work func(core.Node) error) *source.Diagnostic {
	return c.withForms(ctx, e, func(forms []*syntax.Node) error {
		node, err := c.session.ExpandLast(forms)
		if err != nil {
			return err
		}
		return work(node)
	})
}

func (c *Conversation) eval(ctx context.Context, e entry) ending {
	return c.end(c.withForms(ctx, e, func(forms []*syntax.Node) error {
		for _, form := range forms {
			result, err := c.session.EvalForm(form)
			if err == nil {
				err = c.show(result)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

// In characters.
const resultWidth, longestResult = 72, 10_000

func (c *Conversation) show(result value.Value) error {
	return c.session.PrintWith(result, stream{out: c.out, name: "value"}, c.layOut)
}

// layOut breaks the lines of a nested value. The page wraps a flat one better.
func (c *Conversation) layOut(v value.Value) (string, error) {
	options := port.PrintOptions(c.session.Context(), printer.Print)
	options.MaxLength, options.Substitute = longestResult, c.out.mark
	var flat, lines strings.Builder
	err := printer.Fprint(&flat, v, options)
	length := utf8.RuneCountInString(flat.String())
	if err != nil || length <= resultWidth || length >= longestResult || strings.Count(flat.String(), "(") < 2 {
		return flat.String(), err
	}
	options.MaxLength = 0
	err = layout.Fprint(&lines, v, options, resultWidth, shape.Printed)
	return lines.String(), err
}
