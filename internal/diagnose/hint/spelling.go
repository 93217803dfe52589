package hint

import (
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// How near a known name is to the one that was typed.
const (
	sameLetters = iota // but for capitals
	sameWords          // but for - _ ? !
	oneSlip
	twoSlips
	unlike
)

// A short name is near too many others for a slip to be the likely cause.
const (
	shortestWithOneSlip  = 3 // among the program's names; the library's must be one longer
	shortestWithTwoSlips = 9
	longestName          = 100
	maxSuggestions       = 3
)

// misspelt: the name is nearly one that is defined.
func misspelt(m *Mistake) *advice {
	best, nearness := nearest(m.Name, m.ownNames(), shortestWithOneSlip)
	others, near := nearest(m.Name, m.LibraryNames(), shortestWithOneSlip+1)
	if near >= oneSlip && !m.needsProcedure() {
		// Many a variable's name is one letter from a procedure's: head and read, found and round.
		others = slices.DeleteFunc(others, func(name string) bool { return !m.isLibraryData(name) && name != "else" && !hasSwap(m.Name, name) })
	}
	if near < nearness && len(others) > 0 {
		best, nearness = others, near
	}
	return suggest(m.nameAt(), m.Name, best, nearness)
}

// suggest offers the nearest names, with a fix if there is only one.
func suggest(at source.Span, typed string, best []string, nearness int) *advice {
	question := didYouMean(typed, best, nearness)
	switch {
	case question == "":
		return nil
	case len(best) == 1:
		return say("%s", question).fixing(at.Replace(best[0])).orWords()
	}
	return say("%s", question)
}

// nameAt gives the place of the unbound name, which is not that of the mistake in a set!.
func (m *Mistake) nameAt() source.Span {
	at := m.at
	if i := strings.Index(at.Text(), " "+m.Name); i > 0 && strings.HasPrefix(at.Text(), "(set!") {
		at.Start, at.End = at.Start+i+1, at.Start+i+1+len(m.Name)
	}
	return at
}

// needsProcedure reports whether the name is called, or is passed to map or the like.
func (m *Mistake) needsProcedure() bool {
	name, args := m.LibraryCall(m.path.Outer().Node())
	return m.isOperator() || takesProcedureFirst(name) && slices.Index(args, m.path.Node()) == 0
}

// isLibraryData reports whether a name is one such as pi or sudoku1.
func (m *Mistake) isLibraryData(name string) bool {
	return m.Offers(name) && m.LibraryArities(name) == nil
}

// Spelling gives the hint for a name that is nearly one of the known ones, or "".
func Spelling(typed string, known []string) string {
	best, nearness := nearest(typed, known, shortestWithOneSlip)
	return didYouMean(typed, best, nearness)
}

// NearMiss points to the definition that was probably meant to have a name.
func NearMiss(d *source.Diagnostic, name string, own map[string]source.Span) {
	if best, _ := nearest(name, slices.Collect(maps.Keys(own)), shortestWithOneSlip); len(best) > 0 {
		d.Hint = "yours is spelt " + best[0] + ", so it is not used. Name it " + name
		if at := own[best[0]]; at.InProgram() {
			d.Related = append(d.Related, source.Label{Span: at, Text: "yours"})
		}
	}
}

func didYouMean(typed string, best []string, nearness int) string {
	if len(best) == 0 || len(best) > maxSuggestions {
		return ""
	}
	question := "did you mean " + english.Series(best, "or") + "?"
	// A question mark of the hint's own would read as part of the name.
	if names := english.Series(best, "or"); strings.HasSuffix(names, "?") {
		question = "perhaps you meant " + names
	} else if strings.HasSuffix(typed, "?") {
		question = "perhaps you meant " + names + ", with no question mark."
	}
	if nearness == sameLetters {
		question += " Names are case-sensitive"
	}
	return strings.TrimSuffix(question, ".")
}

// ownNames lists the program's names that could stand at the place of the mistake.
func (m *Mistake) ownNames() []string {
	names := slices.Clone(m.Visible)
	for _, local := range m.path.Locals() {
		names = append(names, local.Name.String())
	}
	if ref, ok := m.path.Node().(*core.GlobalRef); ok || m.Visible == nil {
		for _, global := range m.Globals() {
			if !ok || global.Space == ref.Global.Space {
				names = append(names, global.Name.String())
			}
		}
	}
	// What is being defined can be meant inside a procedure, but not in its own value.
	if len(m.path) > 0 && !m.path.InProcedure() {
		if define, ok := m.path[0].(*core.Define); ok && len(define.Names) == 1 {
			names = slices.DeleteFunc(names, func(name string) bool { return name == define.Names[0].Global.Name.String() })
		}
	}
	return names
}

func nearest(typed string, known []string, shortest int) (best []string, nearness int) {
	nearness, letters := unlike, lettersIn(typed)
	for _, name := range known {
		if bits.OnesCount32(letters^lettersIn(name)) > 4 {
			continue // two slips take out at most two letters and bring in two
		}
		switch near := compare(typed, name, shortest); {
		case near < nearness:
			best, nearness = []string{name}, near
		case near == nearness && near != unlike:
			best = append(best, name)
		}
	}
	slices.Sort(best)
	return slices.Compact(best), nearness
}

// lettersIn gives a bit for each of a to z that a name has, in either case.
func lettersIn(name string) (letters uint32) {
	for i := range len(name) {
		if lower := name[i] | ' '; 'a' <= lower && lower <= 'z' {
			letters |= 1 << (lower - 'a')
		}
	}
	return letters
}

func compare(typed, name string, shortest int) int {
	gap := len(typed) - len(name)
	switch {
	case typed == name || len(typed) > longestName || gap < -4 || gap > 4:
		return unlike
	case strings.EqualFold(typed, name):
		return sameLetters
	case len(bare(typed)) > 1 && bare(typed) == bare(name):
		return sameWords
	case max(len(typed), len(name)) < shortest || gap < -2 || gap > 2 || withoutDigits(typed) == withoutDigits(name) && gap == 0:
		return unlike // row3 is no slip for row2
	case hasSwap(typed, name):
		return oneSlip
	}
	switch distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name)); {
	case distance == 1 && (len(typed) >= shortest || shortest == shortestWithOneSlip):
		return oneSlip
	case distance == 2 && len(typed) >= shortestWithTwoSlips:
		return twoSlips
	}
	return unlike
}

// bare gives a name's letters and digits, however its words are joined.
func bare(name string) string { return without("-_?!>", strings.ToLower(name)) }

func withoutDigits(name string) string { return without("0123456789", name) }

func without(characters, text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(characters, r) {
			return -1
		}
		return r
	}, text)
}

// hasSwap reports whether two names differ only in the order of two neighbouring letters.
func hasSwap(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
