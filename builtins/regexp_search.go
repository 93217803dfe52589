package builtins

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

// errEnoughMatches ends a search for every match early.
var errEnoughMatches = errors.New("enough matches")

// A regexpSearch is a pattern and its input. It counts and cuts the input in
// units, which are bytes if either of the two is made of bytes, and else characters.
type regexpSearch struct {
	c       *native.Context
	rx      *pattern.Regexp
	isBytes bool

	units      []rune // the whole input
	start, end int    // the part to search

	text    []rune // that part as the pattern sees it
	offsets []int  // where each character of text starts in the part; nil if each is one unit
}

// newRegexpSearch takes the pattern and the input from the first two arguments,
// and the optional bounds from args[first] on.
func newRegexpSearch(c *native.Context, args native.Args, first int) (s regexpSearch, err error) {
	s.c = c
	if s.rx, err = regexpArgument(c, args[0]); err != nil {
		return s, err
	}
	input, err := regexpInput(c, args[1])
	if err != nil {
		return s, err
	}
	if s.start, s.end, err = textBounds(input, args, first); err != nil {
		return s, err
	}
	s.isBytes = s.rx.IsBytes() || input.Is(value.KindBytes)
	if s.units, err = regexpUnits(c, input, s.isBytes); err != nil {
		return s, err
	}
	if s.isBytes && input.Is(value.KindString) {
		runes := input.Str().Runes
		s.start, s.end = len(string(runes[:s.start])), len(string(runes[:s.end]))
	}
	s.text = s.units[s.start:s.end]
	if s.isBytes && !s.rx.IsBytes() {
		err = s.decode(input.Bytes().Data[s.start:s.end])
	}
	return s, err
}

func regexpArgument(c *native.Context, v value.Value) (*pattern.Regexp, error) {
	if rx, ok := value.As[*pattern.Regexp](v); ok {
		return rx, nil
	}
	return regexpFromSource(c, v, false)
}

// regexpInput makes a path a string, and leaves strings and byte strings alone.
func regexpInput(c *native.Context, v value.Value) (value.Value, error) {
	if path, ok := value.As[*port.Path](v); ok {
		return stringFromText(c, path.Text)
	}
	return v, nil
}

// decode lets a pattern of characters search bytes, which it reads as UTF-8.
func (s *regexpSearch) decode(data []byte) error {
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return nil
	}
	const offsetSize = 8
	if err := s.c.AllocateEach(int64(len(data)), value.CharSize+offsetSize); err != nil {
		return err
	}
	s.text = nil
	for offset, r := range string(data) {
		s.text, s.offsets = append(s.text, r), append(s.offsets, offset)
	}
	s.offsets = append(s.offsets, len(data))
	return nil
}

// regexpUnits gives the characters of a string, or the bytes of a string or byte string.
func regexpUnits(c *native.Context, text value.Value, asBytes bool) ([]rune, error) {
	var data []byte
	switch {
	case !asBytes:
		return text.Str().Runes, nil
	case text.Is(value.KindString):
		data = []byte(text.Text())
	default:
		data = text.Bytes().Data
	}
	if err := c.AllocateEach(int64(len(data)), value.CharSize); err != nil {
		return nil, err
	}
	return pattern.Widen(data), nil
}

// regexpText undoes regexpUnits.
func regexpText(c *native.Context, units []rune, asBytes bool) (value.Value, error) {
	if !asBytes {
		return stringFromRunes(c, units)
	}
	return encodeLatin1(c, native.Args{(&value.String{Runes: units}).Value()})
}

// inUnits turns a match's positions in the text into positions in the whole input.
func (s *regexpSearch) inUnits(match pattern.Match) pattern.Match {
	match = slices.Clone(match)
	for i, position := range match {
		switch {
		case position < 0:
		case s.offsets != nil:
			match[i] = s.start + s.offsets[position]
		default:
			match[i] = s.start + position
		}
	}
	return match
}

// first gives the first match, or nil.
func (s *regexpSearch) first() (pattern.Match, error) {
	match, err := s.rx.Find(&s.c.Meter, s.text, 0)
	return s.inUnits(match), err
}

// each visits the matches until visit gives an error. See [pattern.Regexp.Each] for retry.
func (s *regexpSearch) each(retry bool, visit func(pattern.Match) error) error {
	err := s.rx.Each(&s.c.Meter, s.text, retry, func(match pattern.Match) error { return visit(s.inUnits(match)) })
	if errors.Is(err, errEnoughMatches) {
		return nil
	}
	return err
}

// A regexpView shows the part of the input between two positions.
type regexpView func(s *regexpSearch, start, end int) (value.Value, error)

func (s *regexpSearch) asText(start, end int) (value.Value, error) {
	return regexpText(s.c, s.units[start:end], s.isBytes)
}

func (s *regexpSearch) asPositions(start, end int) (value.Value, error) {
	return value.Cons(value.Int(start), value.Int(end)), s.c.Allocate(value.PairSize)
}

// groups lists the whole match and then each group, with #f for one that took no part.
func (s *regexpSearch) groups(match pattern.Match, view regexpView) (value.Value, error) {
	list := textList{c: s.c}
	for i := 0; i < len(match) && list.err == nil; i += 2 {
		if match[i] < 0 {
			list.err = list.add(value.False, nil)
		} else {
			list.err = list.add(view(s, match[i], match[i+1]))
		}
	}
	return list.result()
}
