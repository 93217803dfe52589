package lexer

import (
	"errors"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/token"
)

func unclosedToken(t token.Token) error {
	text := t.Text()
	problem := source.Errorf(t.Span, "the | in this name is never closed")
	switch {
	case t.Kind == token.Comment:
		problem.Message = "this #| comment is never closed with |#"
	case strings.HasPrefix(text, "#<<"):
		problem.Message = "no line ends this here string"
	case t.Kind == token.String:
		problem.Message = "the string that starts here is never closed"
	case t.Kind == token.Char, !strings.Contains(text, "|"):
		problem.Message = `a character must follow the \`
	}
	if lineEnd := strings.IndexAny(text, "\r\n"); lineEnd >= 0 {
		problem.Span.End = t.Start + lineEnd
	}
	problem.Cause = ErrIncomplete
	return problem
}

// nothingAfter is the error for a mark, such as a quote, that a closing bracket follows.
func nothingAfter(mark, closer token.Token) error {
	problem := source.Errorf(mark.Span, "%s needs something after it, but %s comes next", mark.Text(), closer.Text())
	before := mark.File.Text[mark.File.Line(mark.Line()).Start:mark.Start]
	if opening := strings.LastIndexAny(before, "'‘"); opening >= 0 && !strings.ContainsAny(before[opening:], "()[]") && !strings.HasSuffix(before, "'") {
		problem.Hint = `a string goes between double quotes, as in "hello"`
	}
	return problem
}

func endsTooSoon(waiting token.Token) error {
	if waiting.Kind != token.Open {
		problem := source.Errorf(waiting.Span, "%s needs something after it, but the text ends", waiting.Text())
		problem.Cause = ErrIncomplete
		return problem
	}
	problem := source.Errorf(waiting.Span, "this %c is never closed", waiting.Bracket())
	problem.Cause = errors.Join(ErrIncomplete, brackets.ErrUnbalanced)
	return problem
}

func pastedError(pasted source.Span) *source.Diagnostic {
	name, replacement := token.DescribePasted(pasted.Text())
	if replacement == "" {
		return source.Errorf(pasted, "Racket reads %s as part of a name", name).WithHint("delete it")
	}
	return source.Errorf(pasted, "Racket reads %s as part of a name", name).WithHint("type %s in its place", replacement)
}

func pastedNote(pasted source.Span) *source.Diagnostic {
	note := pastedError(pasted)
	note.Severity = source.Note
	name, replacement := token.DescribePasted(pasted.Text())
	note.Message = "read " + name + " as " + replacement + ", which Racket does not"
	if replacement == "" {
		note.Message = "skipped " + name + ", which Racket does not"
	}
	return note
}

// excerpt cuts a token's text to a length that suits a message.
func excerpt(text string) string {
	const most = 40
	text, _, _ = strings.Cut(text, "\n")
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
