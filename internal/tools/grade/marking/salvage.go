package marking

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/parser"
)

// A salvager finds the sound forms that a wrong bracket took with it: the one before
// an extra bracket, and those inside a form that was closed too late or never.
type salvager struct {
	*engine.Text
	options  parser.Options
	asked    []string             // the rubric's names
	harmless []*source.Diagnostic // the errors that have cost nothing in the end
	tried    int
}

// maxSalvaged ends the search in a file that is probably no program at all.
const maxSalvaged = 1000

func (c *compiler) salvage(text *engine.Text) (harmless []*source.Diagnostic) {
	s := &salvager{Text: text, asked: c.asked, options: text.Language.Read}
	s.options.Strict, s.options.Meter = c.session.Config().Strict, &c.session.Context().Meter
	s.Forms = slices.DeleteFunc(s.Forms, s.isClosedTooLate)
	if len(s.Errors) == 0 {
		return nil
	}
	_, _, rest, _ := parser.Header(s.File)
	for _, form := range s.Forms {
		s.search(source.Span{File: s.File, Start: rest.Start, End: form.Span.Start})
		rest.Start = form.Span.End
	}
	s.search(rest)
	slices.SortFunc(s.Forms, func(a, b *syntax.Node) int { return a.Span.Start - b.Span.Start })
	return s.harmless
}

// isClosedTooLate reports, and notes as an error, a definition that has swallowed later
// ones. That is what comes of adding its missing bracket at the end of the file.
func (s *salvager) isClosedTooLate(form *syntax.Node) bool {
	if !form.IsDefine() || !strings.Contains(form.Span.Text(), "\n(define") || len(s.Errors) >= maxFaults {
		return false
	}
	var inner *syntax.Node
	for list := form; inner == nil && len(list.Items) > 0 && list.Items[0].Name() != "quote"; list = list.Items[len(list.Items)-1] {
		inner = s.swallowedBy(list)
	}
	if inner == nil {
		return false
	}
	problem := source.Errorf(form.Items[1].Span, "this definition is closed too late, so the one on line %d is inside it", inner.Span.Line())
	s.Errors = append(s.Errors, problem)
	return true
}

// swallowedBy finds a definition in column 1 that was surely not meant as an inner
// one: it follows an expression, and its body then lacks a result or hides an answer.
func (s *salvager) swallowedBy(list *syntax.Node) *syntax.Node {
	isAsked := func(item *syntax.Node) bool {
		return item.IsDefine() && slices.ContainsFunc(s.asked, func(name string) bool { return strings.EqualFold(name, item.DefinedName()) })
	}
	for i, item := range list.Items {
		atMargin := item.Span.Start > 0 && s.File.Text[item.Span.Start-1] == '\n'
		if i > 2 && atMargin && item.IsDefine() && !list.Items[i-1].IsDefine() {
			if rest := list.Items[i:]; rest[len(rest)-1].IsDefine() || slices.ContainsFunc(rest, isAsked) {
				return item
			}
			return nil
		}
	}
	return nil
}

// search takes from unread text each form that starts at its margin, and is followed
// by nothing but closing brackets up to the next.
func (s *salvager) search(unread source.Span) {
	tokens, closerOf := matchBrackets(unread)
	if len(tokens) == 0 {
		return
	}
	margin, _ := indentation(tokens[0])
	for first := 0; first < len(tokens) && s.tried < maxSalvaged; first++ {
		closer, isClosed := closerOf[first]
		if !isClosed || !startsForm(tokens, first, margin) {
			continue
		}
		last := closer
		for last+1 < len(tokens) && tokens[last+1].Kind == token.Close {
			last++
		}
		if last+1 < len(tokens) && !startsForm(tokens, last+1, margin) {
			continue
		}
		if first == 0 && last == closer {
			continue // this is the form that was refused, and not for an extra bracket
		}
		s.tried++
		form, err := parser.New(between(tokens[first], tokens[closer]), s.options).Next()
		if err == nil && s.isClosedTooLate(form) {
			continue
		}
		if err == nil {
			s.keep(form, between(tokens[first], tokens[last]))
		}
		first = last
	}
}

func (s *salvager) keep(form *syntax.Node, withExtraBrackets source.Span) {
	s.Forms = append(s.Forms, form)
	i := slices.IndexFunc(s.Errors, func(problem *source.Diagnostic) bool { return withExtraBrackets.Contains(problem.Span) })
	if i >= 0 {
		s.harmless = append(s.harmless, s.Errors[i])
		s.Errors = slices.Delete(s.Errors, i, i+1)
	}
}

func between(first, last token.Token) source.Span {
	return source.Span{File: first.File, Start: first.Start, End: last.End}
}

// matchBrackets gives a text's tokens, less its comments, and the index of each opener's closer.
func matchBrackets(text source.Span) (tokens []token.Token, closerOf map[int]int) {
	closerOf = map[int]int{}
	var open []int
	scanner := token.NewScanner(text)
	for next := scanner.NextCode(); next.Kind != token.End; next = scanner.NextCode() {
		if next.Kind == token.Open {
			open = append(open, len(tokens))
		} else if next.Kind == token.Close && len(open) > 0 {
			closerOf[open[len(open)-1]], open = len(tokens), open[:len(open)-1]
		}
		tokens = append(tokens, next)
	}
	return tokens, closerOf
}

// startsForm reports whether a token opens a line, no further right than the margin.
func startsForm(tokens []token.Token, i, margin int) bool {
	if i == 0 || tokens[i].Kind != token.Open {
		return tokens[i].Kind == token.Open
	}
	if before := tokens[i-1].Kind; before == token.DatumComment || before == token.Prefix {
		return false
	}
	width, startsLine := indentation(tokens[i])
	return startsLine && width <= margin
}

func indentation(t token.Token) (width int, startsLine bool) {
	before := strings.TrimRight(t.File.Text[:t.Start], " \t")
	return t.Start - len(before), before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}
