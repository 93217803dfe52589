package outline

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/comments"
)

func describe(name value.Symbol, at source.Span, init core.Node) Definition {
	const longest = 200 // columns
	heading := comments.On(name.String(), at)
	d := Definition{
		Name: term.Safe(name.String()), Span: at,
		Comment:  term.Cut(firstSentence(comments.DirectlyAbove(at)), longest),
		Purpose:  term.Cut(firstSentence(heading.Purpose), longest),
		Contract: term.Cut(term.OneLine(heading.Signature), longest),
	}
	switch lambda := init.(type) {
	case *core.Lambda:
		d.IsFunction, d.Parameters = true, parameters(lambda)
	case *core.CaseLambda:
		d.IsFunction, d.Parameters = true, []string{"…"}
	}
	return d
}

func parameters(lambda *core.Lambda) (written []string) {
	for _, param := range lambda.Params {
		text := param.Var.Name.String()
		if param.Default != nil {
			text = "[" + text + "]"
		}
		if param.IsKeyword() {
			text = "#:" + param.Keyword.String() + " " + text
		}
		written = append(written, term.Safe(text))
	}
	if lambda.Rest != nil {
		written = append(written, ". "+term.Safe(lambda.Rest.Name.String()))
	}
	return written
}

// Signature gives a function as it is called, and a variable's name.
func (d *Definition) Signature() string {
	if !d.IsFunction {
		return d.Name
	}
	return "(" + strings.Join(append([]string{d.Name}, d.Parameters...), " ") + ")"
}

// firstSentence joins lines for as long as each goes on from the one before.
func firstSentence(lines []string) string {
	end := min(len(lines), 1)
	for end < len(lines) && continues(lines[end]) {
		end++
	}
	text := term.OneLine(strings.Join(lines[:end], " "))
	for i := 1; i+2 < len(text); i++ {
		if text[i] == '.' && text[i+1] == ' ' && text[i-1] != ' ' && !continues(text[i+2:]) {
			return text[:i+1]
		}
	}
	return text
}

func continues(line string) bool { return line[0] < 'A' || line[0] > 'Z' }
