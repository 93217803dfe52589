package pattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A charSet is the characters that one place in a pattern accepts.
// Its ranges may overlap, and come in any order.
type charSet []charRange

type charRange struct{ first, last rune }

func single(r rune) charSet { return charSet{{r, r}} }

// fromPairs reads the two ends of each range from ASCII text: "az09" is [a-z0-9].
func fromPairs(pairs string) (set charSet) {
	for i := 0; i < len(pairs); i += 2 {
		set = append(set, charRange{rune(pairs[i]), rune(pairs[i+1])})
	}
	return set
}

func fromTables(tables ...*unicode.RangeTable) (set charSet) {
	add := func(first, last, stride rune) {
		if stride == 1 {
			set = append(set, charRange{first, last})
			return
		}
		for r := first; r <= last; r += stride {
			set = append(set, charRange{r, r})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return set
}

// merged gives the same set as sorted ranges that do not touch.
func (s charSet) merged() (result charSet) {
	slices.SortFunc(s, func(a, b charRange) int { return cmp.Compare(a.first, b.first) })
	for _, span := range s {
		if top := len(result) - 1; top >= 0 && span.first <= result[top].last+1 {
			result[top].last = max(result[top].last, span.last)
		} else {
			result = append(result, span)
		}
	}
	return result
}

func (s charSet) complement() (result charSet) {
	var next rune
	for _, span := range s.merged() {
		if span.first > next {
			result = append(result, charRange{next, span.first - 1})
		}
		next = span.last + 1
	}
	if next <= unicode.MaxRune {
		result = append(result, charRange{next, unicode.MaxRune})
	}
	return result
}

// withOtherCases adds the upper and lower case of each member up to highest.
func (s charSet) withOtherCases(highest rune) charSet {
	result := s.merged()
	for _, span := range slices.Clone(result) {
		for _, cased := range unicode.CaseRanges {
			if rune(cased.Lo) > span.last {
				break
			}
			for r := max(span.first, rune(cased.Lo)); r <= min(span.last, rune(cased.Hi), highest); r++ {
				for _, other := range [...]rune{unicode.ToUpper(r), unicode.ToLower(r)} {
					if other < span.first || other > span.last {
						result = append(result, charRange{other, other})
					}
				}
			}
		}
	}
	return result
}

// String writes the set in syntax that both matchers read.
func (s charSet) String() string {
	ranges := s.merged()
	switch {
	case len(ranges) == 0:
		return `[^\x00-\x{10ffff}]`
	case len(ranges) == 1 && ranges[0].first == ranges[0].last:
		return escapeChar(ranges[0].first)
	}
	var text strings.Builder
	for _, span := range ranges {
		text.WriteString(escapeChar(span.first))
		if span.last > span.first {
			text.WriteString("-" + escapeChar(span.last))
		}
	}
	return "[" + text.String() + "]"
}

func escapeChar(r rune) string {
	if isASCIILetter(r) {
		return string(r)
	}
	return fmt.Sprintf(`\x{%x}`, r)
}
