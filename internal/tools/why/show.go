package why

import (
	"errors"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
)

const (
	mostText      = 1000 // characters of a value
	mostUsesShown = 4
)

// A Claim is a call and how it ended, in the words of the program's language.
type Claim struct {
	Call string `json:"call"`
	Gave string `json:"gave"`
}

func (q *Inquiry) claim(c *call) Claim {
	text := term.Safe(c.of.name())
	if c.lambda != nil {
		text = "(" + strings.TrimSpace(text+" "+q.argumentsOf(c)) + ")"
	}
	return Claim{Call: text, Gave: q.showOutcome(c.outcome)}
}

func (q *Inquiry) argumentsOf(c *call) string {
	args, keywords := c.arguments()
	var words []string
	for i, arg := range args {
		if keywords != nil && keywords[i] != (value.Symbol{}) {
			words = append(words, term.Safe("#:"+keywords[i].String()))
		}
		words = append(words, q.show(arg))
	}
	return strings.Join(words, " ")
}

func (q *Inquiry) showArguments(use *call) string {
	if text := q.argumentsOf(use); text != "" {
		return text
	}
	return "nothing"
}

func (q *Inquiry) showOutcome(o outcome) string {
	switch uses := q.uses[o.result]; {
	case o.isEndless():
		return "no answer within the limits"
	case errors.Is(o.err, errLeft):
		return "an error"
	case o.err != nil:
		return "an error: " + report.Explain(o.err, nil).Message
	case len(uses) > 0:
		var pairs []string
		for _, use := range uses[:min(len(uses), mostUsesShown)] {
			gave := "an error"
			if use.err == nil {
				gave = q.show(use.result)
			}
			pairs = append(pairs, q.showArguments(use)+" to "+gave)
		}
		return "a function that took " + english.Series(pairs, "and")
	}
	return q.show(o.result)
}

// showExpected is show for the reference's values. Its procedures have no text, and so give "".
func (q *Inquiry) showExpected(v value.Value) string {
	if q.scan(v).hasCode {
		return ""
	}
	return q.show(v)
}

// show writes a value. A procedure of the program's goes by its name, or else its text.
func (q *Inquiry) show(v value.Value) string {
	if results := v.Results(); len(results) != 1 {
		texts := []string{"values"}
		for _, result := range results {
			texts = append(texts, q.show(result))
		}
		return "(" + strings.Join(texts, " ") + ")"
	}
	lambda, isOwn := sourceOf(v).(*core.Lambda)
	switch {
	case q.byValue[v] != nil:
		return term.Safe(q.byValue[v].name())
	case isOwn && !lambda.Generated:
		return term.Safe(term.Cut(term.OneLine(lambda.Span.Text()), mostText))
	}
	return term.Safe(printer.Sprint(v, q.printing()))
}

func (q *Inquiry) printing() printer.Options {
	return printer.Options{Mode: printer.Print, Style: q.session.Context().Style, MaxLength: mostText, Fields: true, Substitute: q.options.Gallery.Mark}
}
