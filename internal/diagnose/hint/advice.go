package hint

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// advice is what a rule has to say.
type advice struct {
	hint  string
	label source.Label // a second place to mark; optional
	fix   source.Fix   // the hint as edits; optional

	isFact    bool    // the words hold even if the edit is not enough
	needsCure bool    // only a replay that gets further makes it certain
	next      *advice // to try if this one fails
}

func say(format string, args ...any) *advice { return &advice{hint: fmt.Sprintf(format, args...)} }

// instead advises to write some code in place of a span. The template's parts are strings, or the
// user's own expressions, singly or in a slice. The words show the code, cut short if need be.
func instead(at source.Span, words, template string, parts ...any) *advice {
	short, whole := make([]any, len(parts)), make([]any, len(parts))
	for i, part := range parts {
		if node, ok := part.(core.Node); ok {
			part = []core.Node{node}
		}
		short[i], whole[i] = part, part
		if nodes, ok := part.([]core.Node); ok {
			short[i], whole[i] = phrase.Codes(nodes), textOf(nodes)
		}
	}
	hint := strings.Replace(words, "%s", fmt.Sprintf(template, short...), 1)
	return &advice{hint: hint, fix: source.Fix{at.Replace(fmt.Sprintf(template, whole...))}}
}

// renaming advises to call another procedure.
func (m *Mistake) renaming(words, name string) *advice {
	if m.call == nil || program.NameOf(m.call.Procedure) != m.Name {
		return say(words, name)
	}
	return instead(spanOf(m.call.Procedure), words, "%s", name).orWords()
}

func textOf(nodes []core.Node) string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = spanOf(node).Text()
	}
	return strings.Join(texts, " ")
}

// spanOf gives the text from the first of some nodes to the last.
func spanOf(nodes ...core.Node) source.Span {
	return nodes[0].Place().Span.To(nodes[len(nodes)-1].Place().Span)
}

func (a *advice) marking(at source.Span, text string) *advice {
	a.label = source.Label{Span: at, Text: text}
	return a
}

func (a *advice) fixing(edits ...source.Edit) *advice {
	a.fix = edits
	return a
}

func (a *advice) orWords() *advice {
	a.isFact = true
	return a
}

func (a *advice) before(next *advice) *advice {
	a.next = next
	return a
}

// offer puts into d the first of a chain of advice that stands its trial, and reports whether one did.
func (a *advice) offer(d *source.Diagnostic, code *program.Program) bool {
	for ; a != nil; a = a.next {
		verdict := code.Try(d, a.fix)
		if verdict == program.Harms && !a.isFact || a.needsCure && verdict != program.Cures {
			continue
		}
		if d.Hint = a.hint; verdict >= program.Passes {
			d.Fix = a.fix
		}
		if at := a.label.Span; at.InProgram() && (!d.Span.Contains(at) || d.Span.Line() != at.Line()) {
			d.Related = append(d.Related, a.label)
		}
		return true
	}
	return false
}
