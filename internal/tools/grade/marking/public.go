package marking

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
	"github.com/shido-scheme/shido/lexer"
)

// A Public rubric is one that students may read: the visible checks, with the
// reference's answers written out, and only the givens and files that those need.
type Public struct {
	Rubric   string            `json:"rubric"` // its path
	Files    map[string][]byte `json:"files"`
	Starter  string            `json:"-"` // may be ""
	Handouts []string          `json:"-"`
}

// Open makes a public rubric ready for marking.
func (p *Public) Open(ctx context.Context, options Options) (*Marker, *rubric.Rubric, error) {
	file, err := lexer.Decode(p.Rubric, p.Files[p.Rubric])
	if err != nil {
		return nil, nil, err
	}
	r, err := rubric.Parse(file)
	if err != nil {
		return nil, nil, err
	}
	m, err := New(ctx, r, submission.OfFiles(p.Files, p.Rubric), p.Rubric, options)
	return m, r, err
}

// A publisher writes a public rubric. It copies no comment from outside a form.
type publisher struct {
	*Marker
	needed []*step // givens
	files  []string
	checks int
}

// Publish gives the rubric's public part. The error is a *source.Diagnostic.
func (m *Marker) Publish(ctx context.Context) (*Public, error) {
	p := &publisher{Marker: m, files: slices.Clone(m.handouts)}
	var questions strings.Builder
	for _, q := range m.questions {
		questions.WriteString(p.question(q))
	}
	if p.checks == 0 {
		return nil, source.Errorf(source.Span{}, "the rubric has no visible check that can run without the reference")
	}
	slices.Sort(p.files)
	public := &Public{Rubric: m.rubricPath, Files: map[string][]byte{}, Handouts: slices.Compact(p.files)}
	text := "(rubric 1 " + limitsClause(m.rubric.Settings) + "\n(files"
	for _, name := range public.Handouts {
		relative, _ := filepath.Rel(path.Dir(m.rubricPath), name) // both start from one folder
		text += " " + quoted(filepath.ToSlash(relative))
	}
	text += ")\n"
	if starter := m.rubric.Starter.Name; starter != "" {
		text, public.Starter = text+"(starter "+quoted(starter)+")\n", m.locate(starter)
		public.Files[public.Starter] = []byte(m.starter)
	}
	public.Files[m.rubricPath] = []byte(text + p.givens(questions.String()) + questions.String() + ")\n")
	for _, name := range public.Handouts {
		content, err := fs.ReadFile(m.teacher, name)
		if err != nil {
			return nil, source.Errorf(source.Span{}, "%v", err)
		}
		public.Files[name] = content
	}
	if _, _, err := public.Open(ctx, Options{}); err != nil {
		return nil, withDetails(source.Errorf(source.Span{}, "the visible checks do not run without the reference"), draw(explain(err, nil)))
	}
	return public, nil
}

func quoted(text string) string { return written(value.NewString(text)) }

func limitsClause(s rubric.Settings) string {
	return fmt.Sprintf("(limits (steps %d) (memory %d) (depth %d) (output %d))", s.Limits.Steps, s.Limits.Memory>>20, s.Limits.Depth, s.Limits.Output)
}

// question keeps even one with nothing visible, since other checks may call its functions.
func (p *publisher) question(q *question) string {
	var clauses []string
	for _, c := range q.checks {
		if c.Hidden || c.Kind == rubric.OfTests || q.Visibility != "visible" {
			continue
		}
		if text, ok := p.check(c); ok {
			clauses, p.checks = append(clauses, text), p.checks+1
		} else {
			p.warn(source.Span{}, "", "the check on line %d is left out: what it expects can't be written down without the reference", c.At.Line())
		}
	}
	if clauses == nil {
		clauses = []string{"by-hand"}
	} else {
		for _, rule := range q.Rules {
			clauses = append(clauses, rule.At.Text())
		}
	}
	if q.Defines != nil {
		clauses = append(clauses, "(defines "+texts(q.Defines)+")")
	}
	return fmt.Sprintf("(question %s (points %v)\n%s)\n", quoted(q.Name), q.Points, strings.Join(clauses, "\n"))
}

func texts(nodes []*syntax.Node) string {
	var all []string
	for _, node := range nodes {
		all = append(all, node.Span.Text())
	}
	return strings.Join(all, " ")
}

func (p *publisher) check(c *check) (text string, ok bool) {
	parts, uses := []string{c.Kind.String()}, []*expression{}
	if c.Kind == rubric.AgainstReference {
		var inputs []string
		for _, input := range c.Inputs {
			inputs = append(inputs, input.At.Text())
		}
		parts = append(parts, "("+strings.Join(inputs, " ")+")")
	}
	if c.call != nil {
		parts, uses = append(parts, "\n"+Label(c.Check)), append(uses, c.call)
	}
	switch {
	case c.Kind == rubric.OfLength:
		parts = append(parts, fmt.Sprint(c.Lines))
	case c.Kind == rubric.AgainstReference:
		answers := "(answers"
		for _, t := range c.trials {
			answer, ok := spell(t.answer)
			if answers += " " + answer; !ok {
				return "", false
			}
		}
		parts = append(parts, fmt.Sprintf("(samples %d) (seed %d) %s)", c.Samples, c.Seed, answers))
	case c.expected == nil:
	case c.Expected.IsString():
		parts = append(parts, c.Expected.Span.Text())
	default:
		// The expression may call a solution among the givens, so its value is the first choice.
		answer, ok := spell(c.answer)
		if !ok && len(c.expected.names) > 0 {
			return "", false
		} else if !ok {
			answer, uses = c.Expected.Span.Text(), append(uses, c.expected)
		}
		parts = append(parts, answer)
	}
	for _, choice := range c.choices {
		if uses = append(uses, choice); len(choice.names) > 0 {
			return "", false
		}
	}
	p.need(c, uses)
	return "(" + strings.Join(append(parts, optionsOf(c.Check)...), " ") + ")", true
}

func (p *publisher) need(c *check, uses []*expression) {
	for _, e := range uses {
		p.needed = append(p.needed, e.givens...)
	}
	for _, name := range c.files {
		if p.reference == nil || !p.reference.includes(name) {
			p.files = append(p.files, name)
		}
	}
}

func optionsOf(c *rubric.Check) []string {
	options := []string{limitsClause(c.Settings), fmt.Sprintf("(within %v)", c.Tolerance)}
	if c.Truthy {
		options = append(options, "truthy")
	}
	if c.Hint != "" {
		options = append(options, "(hint "+quoted(c.Hint)+")")
	}
	return options
}

// givens keeps those that run for the checks, each require, and the macros that the text has a use for.
func (p *publisher) givens(text string) string {
	forms := p.rubric.Given
	kept := make([]string, len(forms))
	for grew := true; grew; {
		grew = false
		for i, form := range forms {
			isInside := func(s *step) bool { return form.Span.Contains(s.node.Place().Span) }
			isWanted := slices.ContainsFunc(p.needed, isInside)
			if form.Head() != nil && len(form.Items) > 1 && !slices.ContainsFunc(p.Marker.givens, isInside) {
				name := form.Items[1].InnermostHead()
				isWanted = form.Head().Name() == "require" || name != nil && strings.Contains(text, name.Name())
			}
			if isWanted && kept[i] == "" {
				kept[i], grew = "(given "+form.Span.Text()+")\n", true
				text += kept[i]
			}
		}
	}
	return strings.Join(kept, "")
}
