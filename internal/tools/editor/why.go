package editor

import (
	"context"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/page"
	"github.com/shido-scheme/shido/internal/tools/why"
)

// An interview is an inquiry that waits for an answer. It keeps its session, whatever has run since.
type interview struct {
	*why.Inquiry
	session *engine.Session
	gallery *page.Gallery
}

// A whyEntry may name a solution to judge by. With no text, it starts from a test that fails.
type whyEntry struct {
	entry
	Reference string `json:"reference"`
}

// An inquired is a question, or else the finding.
type inquired struct {
	Claims   []why.Claim    `json:"claims,omitempty"`
	Report   string         `json:"report,omitempty"`
	Pictures []page.Picture `json:"pictures,omitempty"`
}

func (c *Conversation) why(ctx context.Context, e whyEntry) viewed[inquired] {
	c.interview = nil
	failure := c.withForms(ctx, e.entry, func(forms []*syntax.Node) (err error) {
		options := why.Options{Gallery: new(page.Gallery)}
		if file, err := c.session.Open(c.main); err == nil { // the REPL may have no file
			options.Files = []*source.File{file}
		}
		if e.Reference != "" {
			if options.Reference, err = c.session.Open(e.Reference); err != nil {
				return source.Errorf(source.Span{}, "cannot open the reference %s", e.Reference)
			}
		}
		var expression core.Node
		if len(forms) > 0 {
			if expression, err = c.session.ExpandLast(forms); err != nil {
				return err
			}
		}
		inquiry, err := why.Begin(c.session, expression, options)
		if err == nil {
			c.interview = &interview{inquiry, c.session, options.Gallery}
		}
		return err
	})
	if failure != nil {
		return viewed[inquired]{ending: c.end(failure)}
	}
	return c.answer(ctx, nil)
}

// answer takes the answer, if there is one, and gives what comes next.
func (c *Conversation) answer(ctx context.Context, given *why.Answer) viewed[inquired] {
	i, next := c.interview, new(inquired)
	if i == nil {
		return viewed[inquired]{ending: c.end(source.Errorf(source.Span{}, "no question is waiting").WithHint("ask why again"))}
	}
	failure := c.try(ctx, i.session, func() error {
		if given != nil {
			if err := i.Answer(*given); err != nil {
				return err
			}
		}
		if next.Claims = i.Question(); next.Claims == nil {
			var text strings.Builder
			report.Write(&text, i.Finding().Report, term.Style{})
			next.Report, c.interview = text.String(), nil
		}
		return nil
	})
	if failure != nil {
		c.interview = nil
		return viewed[inquired]{ending: c.end(failure)}
	}
	next.Pictures = i.gallery.Pictures()
	return viewed[inquired]{View: next}
}
