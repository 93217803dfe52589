package editor

import (
	"bytes"
	"context"
	"encoding/json"
	"path"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/draw"
	"github.com/shido-scheme/shido/internal/tools/outline"
	"github.com/shido-scheme/shido/internal/tools/page"
	"github.com/shido-scheme/shido/internal/tools/step"
	"github.com/shido-scheme/shido/internal/tools/trace"
)

// A viewed is the reply for a panel. With no View, the transcript says what went wrong.
type viewed[View any] struct {
	ending
	View *View `json:"view,omitempty"`
}

func (c *Conversation) trace(ctx context.Context, e entry) viewed[page.Trace] {
	var traced *trace.Trace
	failure := c.withExpression(ctx, e, func(form core.Node) (err error) {
		traced, err = trace.Run(c.session, form, trace.Options{Large: true, Boxes: true, All: e.All})
		return err
	})
	if traced == nil {
		return viewed[page.Trace]{ending: c.end(failure)}
	}
	traced.Failure = failure
	return viewed[page.Trace]{View: new(traced.Page())}
}

func (c *Conversation) step(ctx context.Context, e entry) viewed[page.Steps] {
	var evaluation step.Evaluation
	failure := c.withExpression(ctx, e, func(form core.Node) (err error) {
		evaluation, err = step.Run(c.session, form, step.Options{ForPage: true})
		return err
	})
	if len(evaluation.Steps)+len(evaluation.Notes) == 0 {
		return viewed[page.Steps]{ending: c.end(failure)}
	}
	return viewed[page.Steps]{View: new(evaluation.Page(e.Text, failure))}
}

// A drawn value is a picture, or else boxes and perhaps a tree.
type drawn struct {
	Boxes   string       `json:"boxes"`
	Tree    string       `json:"tree"`
	Picture page.Picture `json:"picture,omitzero"`
}

func (c *Conversation) draw(ctx context.Context, e entry) viewed[drawn] {
	var result value.Value
	failure := c.withExpression(ctx, e, func(form core.Node) (err error) {
		result, err = c.session.RunNode(form)
		return err
	})
	if failure != nil {
		return viewed[drawn]{ending: c.end(failure)}
	}
	as := func(kind draw.Kind) string {
		return draw.Value(result, kind, c.session.Context().Style, term.Style{Columns: 100})
	}
	picture, _ := pictureOf(result)
	return viewed[drawn]{View: &drawn{as(draw.AsBoxes), as(draw.AsTree), picture}}
}

// outline runs nothing. Its view is what shido outline gives as JSON: of one function if the entry names one.
func (c *Conversation) outline(ctx context.Context, e entry) viewed[json.RawMessage] {
	var p program
	if e.Program != nil {
		p = *e.Program
	}
	var encoded bytes.Buffer
	session := c.newSession(p)
	failure := c.try(ctx, session, func() error {
		file, err := session.Open(path.Base(p.Main))
		if err != nil {
			return err
		}
		o, err := outline.OfFile(session, file)
		if err != nil {
			return err
		}
		if !o.Focus(e.Text) && !c.rules.NoSudoku {
			if lesson := outline.OfLesson(session); lesson.Focus(e.Text) {
				o = lesson
			}
		}
		return o.WriteJSON(&encoded)
	})
	if failure != nil {
		return viewed[json.RawMessage]{ending: c.end(failure)}
	}
	return viewed[json.RawMessage]{View: new(json.RawMessage(encoded.Bytes()))}
}
