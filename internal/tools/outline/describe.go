package outline

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

func describe(name value.Symbol, at source.Span, init core.Node) Definition {
	d := Definition{Name: term.Safe(name.String()), Span: at, Comment: commentAbove(at)}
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

const maxComment = 200 // columns

// commentAbove gives the first sentence of the comment lines directly above a form that starts its line.
func commentAbove(form source.Span) string {
	if !form.Known() {
		return ""
	}
	if line := form.File.Line(form.Line()); strings.TrimSpace(form.File.Text[line.Start:form.Start]) != "" {
		return ""
	}
	var lines []string
	for n := form.Line() - 1; n > 0; n-- {
		text, isComment := strings.CutPrefix(strings.TrimSpace(form.File.Line(n).Text()), ";")
		if !isComment {
			break
		}
		if text = strings.TrimLeft(text, "; \t"); strings.Trim(text, "-=*_#~; ") != "" {
			lines = append(lines, text)
		}
	}
	slices.Reverse(lines)
	return term.Cut(firstSentence(lines), maxComment)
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
