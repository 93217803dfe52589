package builtins

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A textSeparator is what the string library splits at, trims and replaces.
type textSeparator struct {
	given  value.Value // a string or a regexp, or Absent for white space
	repeat bool        // several in a row count as one
}

// regexp compiles the separator, between two anchors or empty strings.
func (s textSeparator) regexp(c *native.Context, before, after string) (*pattern.Regexp, error) {
	source, px := "", false // the empty string is the only one that comes here
	if given, ok := value.As[*pattern.Regexp](s.given); ok {
		source, px = given.Source().Text(), given.IsPx()
	}
	source = "(?:" + source + ")"
	if s.repeat {
		source += "+"
	}
	return cachedRegexp(c, regexpKey{source: before + source + after, px: px})
}

// each visits the places where the separator occurs. See [pattern.Regexp.Each] for retry.
func (s textSeparator) each(c *native.Context, text []rune, retry bool, visit func(start, end int) error) error {
	if err := chargeScan(c, len(text)); err != nil {
		return err
	}
	switch {
	case s.given.IsAbsent():
		return eachSpaceRun(text, visit)
	case nonEmptyStringType.Has(s.given):
		return s.eachLiteral(string(text), visit)
	}
	rx, err := s.regexp(c, "", "")
	if err != nil {
		return err
	}
	return rx.Each(&c.Meter, text, retry, func(match pattern.Match) error { return visit(match[0], match[1]) })
}

// isSeparatingSpace holds only for ASCII white space, as in Racket's string library.
func isSeparatingSpace(r rune) bool {
	return r == ' ' || r == '\t' || r == '\n' || r == '\f' || r == '\r'
}

func eachSpaceRun(text []rune, visit func(start, end int) error) error {
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && isSeparatingSpace(text[end]) {
			end++
		}
		if end > start {
			if err := visit(start, end); err != nil {
				return err
			}
		}
		start = end + 1
	}
	return nil
}

func (s textSeparator) eachLiteral(text string, visit func(start, end int) error) error {
	length := len(s.given.Str().Runes)
	if length > len(text) {
		return nil
	}
	literal := s.given.Text()
	for end := 0; ; {
		before, after, found := strings.Cut(text, literal)
		if !found {
			return nil
		}
		start := end + utf8.RuneCountInString(before)
		text, end = after, start+length
		for s.repeat && strings.HasPrefix(text, literal) {
			text, end = text[len(literal):], end+length
		}
		if err := visit(start, end); err != nil {
			return err
		}
	}
}

// trim looks at the two ends apart, so separators that overlap leave nothing.
func (s textSeparator) trim(c *native.Context, text []rune, left, right bool) (trimmed []rune, err error) {
	start, end := 0, len(text)
	if left {
		if start, err = s.margin(c, text, false); err != nil {
			return nil, err
		}
	}
	if right {
		margin, err := s.margin(c, text, true)
		if err != nil {
			return nil, err
		}
		end -= margin
	}
	return text[start:max(start, end)], chargeScan(c, start+len(text)-end)
}

// margin counts the characters that the separator takes up at one end of text.
func (s textSeparator) margin(c *native.Context, text []rune, atEnd bool) (int, error) {
	if isCharRegexp(s.given) {
		return s.regexpMargin(c, text, atEnd)
	}
	size, repeat := 1, true
	matches := func(part []rune) bool { return isSeparatingSpace(part[0]) }
	if !s.given.IsAbsent() {
		literal := s.given.Str().Runes
		size, repeat = len(literal), s.repeat
		matches = func(part []rune) bool { return slices.Equal(part, literal) }
	}
	margin := 0
	for size > 0 && margin+size <= len(text) && (repeat || margin == 0) {
		start := margin
		if atEnd {
			start = len(text) - margin - size
		}
		if !matches(text[start : start+size]) {
			break
		}
		margin += size
	}
	return margin, chargeScan(c, size)
}

func (s textSeparator) regexpMargin(c *native.Context, text []rune, atEnd bool) (int, error) {
	before, after := "^", ""
	if atEnd {
		before, after = "", "$"
	}
	rx, err := s.regexp(c, before, after)
	if err != nil {
		return 0, err
	}
	match, err := rx.Find(&c.Meter, text, 0)
	if match == nil {
		return 0, err
	}
	return match[1] - match[0], nil
}
