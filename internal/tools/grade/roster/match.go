package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// fold keeps a name's letters and digits, in lower case: a file's name can't hold all of a person's.
func fold(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFC.String(name))
}

// foldID drops what Brightspace and spreadsheets put round an id.
func foldID(id string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimLeft(id, "#'"), ".0"))
}

// ids starts with the one that the system's download has, or else with "".
func (r *Roster) ids(row *row) []string {
	ids := []string{r.cell(row, "ID")}
	if r.system == submission.Moodle {
		identifier := r.cell(row, "Identifier") // its word is in the teacher's language
		ids[0] = strings.TrimLeftFunc(identifier, func(c rune) bool { return !unicode.IsDigit(c) })
	}
	for _, heading := range []string{"OrgDefinedId", "Username", "SIS User ID", "SIS Login ID", "ID number", "Email", "Email address"} {
		ids = append(ids, r.cell(row, heading))
	}
	return ids
}

// names starts with the one to show.
func (r *Roster) names(row *row) []string {
	first, last := r.cell(row, "First Name"), r.cell(row, "Last Name")
	if whole := cmp.Or(r.cell(row, "Student"), r.cell(row, "Full name")); whole != "" {
		last, first, _ = strings.Cut(whole, ",")
	}
	return []string{tidy(first + " " + last), tidy(last + " " + first)}
}

func (r *Roster) describe(row *row) string {
	return fmt.Sprintf("%s (line %d)", cmp.Or(append(r.names(row), r.ids(row)...)...), row.line)
}

// isStudent is false for Canvas's rows of points possible and the like, which have no id.
func (r *Roster) isStudent(row *row) bool { return cmp.Or(r.ids(row)...) != "" }

// An index finds rows by the download's id, by any id, and by name.
type index struct{ own, id, name map[string][]*row }

func (r *Roster) index() index {
	x := index{map[string][]*row{}, map[string][]*row{}, map[string][]*row{}}
	add := func(to map[string][]*row, key string, row *row) {
		if rows := to[key]; key != "" && (rows == nil || rows[len(rows)-1] != row) {
			to[key] = append(rows, row)
		}
	}
	for _, row := range r.rows {
		if !r.isStudent(row) {
			continue
		}
		ids := r.ids(row)
		add(x.own, foldID(ids[0]), row)
		for _, id := range ids {
			add(x.id, foldID(id), row)
		}
		for _, name := range r.names(row) {
			add(x.name, fold(name), row)
		}
	}
	return x
}

// A Match says whose each submission is. It never guesses.
type Match struct {
	rows    []*row   // for each submission; nil if it has none to itself
	Doubts  []string // for each submission: why it has none, or ""
	Missing []string // the students with no work
}

// Match finds each submission's row. idOf, which may be nil, gives the id in an entry's name.
// Moodle's file knows who was late, and the owners are told.
func (r *Roster) Match(owners []*submission.Owner, idOf func(entry string) string) *Match {
	m, x := &Match{rows: make([]*row, len(owners)), Doubts: make([]string, len(owners))}, r.index()
	fits := make([][]*row, len(owners))
	for i, owner := range owners {
		switch {
		case idOf != nil:
			fits[i] = x.id[foldID(idOf(owner.Entry))]
		case owner.System == r.system && r.system != submission.Brightspace:
			fits[i] = x.own[owner.ID]
		case owner.System == "" && x.id[foldID(owner.Person)] != nil:
			fits[i] = x.id[foldID(owner.Person)]
		default:
			fits[i] = x.name[fold(owner.Person)]
		}
		for _, row := range fits[i] {
			row.work = append(row.work, owner.Name)
		}
	}
	for i, rows := range fits {
		if m.Doubts[i] = r.doubt(rows); m.Doubts[i] == "" {
			m.rows[i] = rows[0]
			owners[i].Late = owners[i].Late || slices.Contains(strings.Fields(r.cell(rows[0], "Status")), "late")
		}
	}
	for _, row := range r.rows {
		if row.work == nil && r.isStudent(row) {
			m.Missing = append(m.Missing, r.describe(row))
		}
	}
	return m
}

func (r *Roster) doubt(rows []*row) string {
	const listed = 5
	switch {
	case len(rows) == 0:
		return "fits nobody in the roster"
	case len(rows) > 1:
		var people []string
		for _, row := range rows[:min(len(rows), listed)] {
			people = append(people, r.describe(row))
		}
		return fmt.Sprintf("fits %d people in the roster: %s", len(rows), english.Series(people, "and"))
	case len(rows[0].work) > 1:
		return fmt.Sprintf("is one of %d submissions that fit %s", len(rows[0].work), r.describe(rows[0]))
	}
	return ""
}
