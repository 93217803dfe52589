package marking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/shido-scheme/shido/internal/base/source"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// A breach is a rule that a program breaks.
type breach struct {
	term    rubric.Term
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

func (m *Marker) breaches(q *question, p *program) (breaches []breach) {
	if len(q.Rules) == 0 {
		return nil
	}
	roots := q.functions()
	uses := m.usesOf(p, roots)
	subject := strings.Join(roots, " or ")
	for _, rule := range q.Rules {
		penalty := rule.Penalty
		for _, term := range rule.Terms {
			names := spellings(term)
			places := make([]source.Span, len(names))
			for i, name := range names {
				places[i] = uses[name]
				if rule.Forbids && slices.Contains(m.names, name) && inLibrary(name) {
					places[i] = uses[libraryPrefix+name]
				}
			}
			used := slices.IndexFunc(places, source.Span.Known)
			var message string
			switch {
			case rule.Forbids && used >= 0:
				message = fmt.Sprintf("%s must not use %s, but does at %s", subject, names[used], places[used])
			case !rule.Forbids && used < 0:
				message = fmt.Sprintf("%s must use %s, itself or through a helper", subject, strings.Join(names, " or "))
			default:
				continue
			}
			breaches, penalty = append(breaches, breach{term, message, penalty}), 0
		}
	}
	return breaches
}

// functions names what a question is about.
func (q *question) functions() []string {
	names := spellings(q.Defines)
	if len(names) == 0 {
		for _, c := range q.checks {
			names = append(names, c.call.names...)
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

// libraryPrefix marks the library's version of a name that students are asked to
// write too. That is the one that must-not-use bans, and must-use does not count.
const libraryPrefix = "library "

// A follower goes from some functions into all the definitions that they refer to.
type follower struct {
	*program
	asked   []string               // the rubric's names
	writers map[core.Global][]int  // the steps that define or set a global
	formAt  map[source.Span]string // the library's forms
	visited map[int]bool
	uses    map[string]source.Span
}

// usesOf gives a place for each of the library's names, and the rubric's, that the roots use.
func (m *Marker) usesOf(p *program, roots []string) map[string]source.Span {
	f := &follower{
		program: p, asked: m.followed(), writers: map[core.Global][]int{},
		formAt: map[source.Span]string{}, visited: map[int]bool{}, uses: map[string]source.Span{},
	}
	for _, form := range p.forms {
		f.formAt[form.at] = form.name
	}
	for i, s := range p.steps {
		for _, global := range s.defines {
			f.writers[global] = append(f.writers[global], i)
		}
		if set, ok := s.node.(*core.SetGlobal); ok {
			f.writers[set.Global] = append(f.writers[set.Global], i)
		}
	}
	for _, root := range roots {
		if global, bound := p.bindings[root]; bound {
			f.follow(global, len(p.steps))
		}
	}
	return f.uses
}

// follow visits the last of the first few steps to give a global its value, if there is one.
func (f *follower) follow(global core.Global, few int) (found bool) {
	for _, i := range slices.Backward(f.writers[global]) {
		if i < few {
			f.visit(i)
			return true
		}
	}
	return false
}

func (f *follower) visit(i int) {
	if f.visited[i] {
		return
	}
	f.visited[i] = true
	f.walk(i)
	whole := f.steps[i].node.Place().Span
	if !whole.Known() {
		return
	}
	first, _ := slices.BinarySearchFunc(f.forms, formUse{at: whole}, byPlace)
	for _, form := range f.forms[first:] {
		if !whole.Contains(form.at) {
			break
		}
		f.use(form.name, form.at)
	}
}

func byPlace(a, b formUse) int {
	return cmp.Or(strings.Compare(a.at.File.Name, b.at.File.Name), a.at.Start-b.at.Start)
}

// walk follows the uses in step i. In a file that is run form by form, the
// number of steps before a use tells the library's reverse from one that is defined later.
func (f *follower) walk(i int) {
	core.Walk(f.steps[i].node, func(node core.Node) bool {
		if name, isForm := f.formAt[node.Place().Span]; isForm {
			f.use(name, node.Place().Span) // it may stand in the template of a student's macro
		}
		return true
	})
	for use := range survey.Uses(f.steps[i].node) {
		ref, reads := use.Node().(*core.GlobalRef)
		switch {
		case use.Global.Space == survey.Nowhere: // a missing function has lost its own marks, but calling it counts as using it
			f.useMissing(use.Global.Name.String(), use.Span())
		case reads && use.InProcedure():
			f.reference(ref, len(f.steps))
		case reads:
			f.reference(ref, i)
		}
	}
}

func (f *follower) reference(n *core.GlobalRef, few int) {
	for name, global := range f.bindings {
		if global == n.Global {
			f.use(name, n.Span)
			if slices.Contains(f.borrows, name) {
				return
			}
		}
	}
	if f.follow(n.Global, few) || n.Global.Space != core.Library && n.Global.Space != core.TopLevel {
		return
	}
	// What a library macro calls behind the scenes has the span of the macro's use.
	if _, isMacros := f.formAt[n.Span]; isMacros {
		return
	}
	if name := n.Global.Name.String(); !slices.Contains(f.asked, name) || !inLibrary(name) {
		f.use(name, n.Span)
	} else {
		f.use(libraryPrefix+name, n.Span)
	}
}

func (f *follower) useMissing(spelling string, at source.Span) {
	for _, name := range f.asked {
		if strings.EqualFold(name, spelling) {
			f.use(name, at)
		}
	}
}

func (f *follower) use(name string, at source.Span) {
	if !f.uses[name].Known() {
		f.uses[name] = at
	}
}
