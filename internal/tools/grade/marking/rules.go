package marking

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

type rule struct {
	rubric.Rule
	terms []choice
}

// A choice is some names, of which any one counts.
type choice struct {
	at    source.Span
	names []string
	label string
}

// A breach is a rule that a program breaks.
type breach struct {
	rule    int
	at      source.Span // in the rubric
	message string
	penalty float64 // 0 after a rule's first breach
}

func (b breach) String() string {
	if b.penalty == 0 {
		return b.message + "."
	}
	return fmt.Sprintf("%s (penalty: %s).", b.message, Points(b.penalty))
}

// helpersIn gives the names in rules that are neither the library's nor asked for by a question.
func (m *Marker) helpersIn(r *rubric.Rubric) (helpers rubric.Term) {
	for _, q := range r.Questions {
		for _, rule := range q.Rules {
			for _, name := range slices.Concat(rule.Terms...) {
				if !slices.Contains(m.names, name.Name()) && !inLibrary(name.Name()) {
					helpers = append(helpers, name)
				}
			}
		}
	}
	return helpers
}

// followed gives all the names of the student's that a rule may ask about.
func (m *Marker) followed() []string { return slices.Concat(m.names, spellings(m.helpers)) }

// refuseMisspeltRules catches a name that no student would use, or be caught using.
func (m *Marker) refuseMisspeltRules() error {
	for _, helper := range m.helpers {
		if m.reference != nil && m.reference.has(helper.Name()) {
			continue
		}
		known := slices.Clone(m.names)
		for _, entry := range engine.Library().Entries() {
			if !entry.Lesson {
				known = append(known, entry.Name)
			}
		}
		if i := slices.IndexFunc(known, func(name string) bool { return isSlip(helper.Name(), name) }); i >= 0 {
			return source.Errorf(helper.Span, "%s is not in the library or in any question's (defines ...)", helper.Name()).
				WithHint("did you mean %s? If students write %s, add it to a (defines ...)", known[i], helper.Name())
		}
	}
	return nil
}

// isSlip allows for capitals, one wrong letter, or two letters swapped. A number is no slip: merge3 is not merge.
func isSlip(typed, name string) bool {
	const digits = "0123456789"
	if strings.TrimRight(typed, digits) == strings.TrimRight(name, digits) {
		return false
	}
	typed, name = strings.ToLower(typed), strings.ToLower(name)
	distance := levenshtein.ComputeDistance(typed, name)
	return distance <= 1 || distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(typed))), slices.Sorted(slices.Values([]rune(name))))
}

// familyOf lists the library's variants of a name, such as for* and for/sum. Those of set! are all that end in !.
func familyOf(head string) (names []string) {
	for _, entry := range engine.Library().Entries() {
		rest, isKin := strings.CutPrefix(entry.Name, head)
		if rest = strings.TrimPrefix(rest, "*"); isKin && (rest == "" || rest[0] == '/') || head == "set!" && strings.HasSuffix(entry.Name, "!") {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (m *Marker) compileRules(context.Context) error {
	for _, q := range m.questions {
		for _, written := range q.Rules {
			r := &rule{Rule: written}
			for _, names := range written.Terms {
				r.terms = append(r.terms, choice{names[0].Span, spellings(names), strings.Join(spellings(names), " or ")})
			}
			for _, head := range written.Families {
				if !inLibrary(head.Name()) {
					return source.Errorf(head.Span, "%s is not in the library, so it has no family", head.Name())
				}
				r.terms = append(r.terms, choice{head.Span, familyOf(head.Name()), head.Name() + " or one of its family"})
			}
			q.rules = append(q.rules, r)
		}
		m.warnOfLoopholes(q)
	}
	return m.refuseMisspeltRules()
}

// warnOfLoopholes points out the rules that let through more than the teacher is likely to mean.
func (m *Marker) warnOfLoopholes(q *question) {
	var banned []string
	for _, r := range q.rules {
		for _, t := range r.terms {
			if r.Forbids {
				banned = append(banned, t.names...)
			}
		}
	}
	for _, r := range q.rules {
		if r.Forbids {
			m.warnOfKin(r, banned)
			continue
		}
		roots := q.functions()
		for _, name := range slices.Concat(r.Terms...) {
			others := slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return root == name.Name() })
			if r.In == nil && len(others) > 0 && len(others) < len(roots) {
				m.warn(name.Span, fmt.Sprintf("say which function must use it: add (in %s)", strings.Join(others, " ")),
					"%s meets this rule just by calling itself", name.Name())
			}
		}
	}
}

func (m *Marker) warnOfKin(r *rule, banned []string) {
	for _, name := range r.Bare {
		head, _, _ := strings.Cut(name.Name(), "/")
		if head = strings.TrimSuffix(head, "*"); head == "set!" || !inLibrary(head) {
			continue
		}
		allowed := slices.DeleteFunc(familyOf(head), func(kin string) bool { return slices.Contains(banned, kin) })
		if shown := min(len(allowed), 3); shown > 0 {
			if len(allowed) > shown {
				allowed = append(allowed[:shown], fmt.Sprint(len(allowed)-shown, " more"))
			}
			m.warn(name.Span, fmt.Sprintf("write (family %s) to ban them all, or (any-of %s) to ban only this one", head, name.Name()),
				"this rule still allows %s", english.Series(allowed, "and"))
			return
		}
	}
}

func (m *Marker) breaches(ctx context.Context, q *question, p *program) (breaches []breach) {
	for i, r := range q.rules {
		roots := spellings(r.In)
		if roots == nil {
			roots = q.functions()
		}
		if roots == nil {
			roots = m.names
		}
		written := m.follow(p, roots)
		found := r.brokenBy(written)
		if found == nil && r.Forbids {
			ran := m.watch(ctx, q, r, p, roots)
			found = r.bansIn(roots, func(name string) source.Span { return ran[name] })
		}
		for j, b := range found {
			if b.rule = i; j == 0 {
				b.penalty = r.Penalty
			}
			breaches = append(breaches, b)
		}
	}
	return breaches
}

func (r *rule) brokenBy(written *follower) (breaches []breach) {
	if r.Forbids {
		return r.bansIn(written.roots, written.banned)
	}
	for _, t := range r.terms {
		if !slices.ContainsFunc(t.names, func(name string) bool { return written.uses[name].Known() }) {
			message := fmt.Sprintf("%s must use %s, itself or through a helper", strings.Join(written.roots, " or "), t.label)
			breaches = append(breaches, breach{at: t.at, message: message})
		}
	}
	return breaches
}

func (r *rule) bansIn(roots []string, placeOf func(name string) source.Span) (breaches []breach) {
	for _, t := range r.terms {
		if i := slices.IndexFunc(t.names, func(name string) bool { return placeOf(name).Known() }); i >= 0 {
			message := fmt.Sprintf("%s must not use %s, but does at %s", strings.Join(roots, " or "), t.names[i], placeOf(t.names[i]))
			breaches = append(breaches, breach{at: t.at, message: message})
		}
	}
	return breaches
}

// functions names what a question is about.
func (q *question) functions() []string {
	names := spellings(q.Defines)
	if len(names) == 0 {
		for _, c := range q.checks {
			names = append(names, c.names()...)
		}
		slices.Sort(names)
	}
	return slices.Compact(names)
}

func spellings(identifiers rubric.Term) (names []string) {
	for _, name := range identifiers {
		names = append(names, name.Name())
	}
	return names
}
