package builtins

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
)

var regexpInsertType = &native.Type{
	Contract: "(or/c string? bytes? procedure?)", Noun: "a string or a procedure",
	Kinds: stringOrBytes, Test: value.Value.IsProcedure,
}

var regexpReplacePrimitives = []native.Primitive{
	{
		Signature: "(regexp-replace pattern input insert)", Effects: native.Calls, Types: native.Types{regexpPatternType, regexpTextType, regexpInsertType},
		Help:    "The input with insert in place of the first match; \\1 in it stands for a group, and & for the match.",
		Example: `(regexp-replace #rx"(.+)@(.+)" "ann@home" "\\2:\\1") => "home:ann"`,
		Fn:      regexpReplacer("regexp-replace", false),
	},
	{
		Signature: "(regexp-replace* pattern input insert [start] [end])", Effects: native.Calls, Types: native.Types{regexpPatternType, regexpTextType, regexpInsertType, native.Index, regexpEndType},
		Help:    "Like regexp-replace, for every match. A procedure as insert gets the match and its groups.",
		Example: `(regexp-replace* #rx"[aeiou]" "scheme" string-upcase) => "schEmE"`,
		Fn:      regexpReplacer("regexp-replace*", true),
	},
	{
		Signature: "(%regexp-join who pieces)", Types: native.Types{native.Symbol, native.Pair},
		Help: "Joins the pieces of a replacement, which must all be of the first one's type.",
		Fn:   regexpJoin,
	},
}

func regexpReplacer(who string, all bool) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		search, err := newRegexpSearch(c, args, 3)
		if err != nil {
			return value.Void, err
		}
		insert := args[2]
		if !insert.IsProcedure() {
			return search.replaceWithText(insert, all)
		}
		pieces, done := textList{c: c}, 0
		err = search.eachToReplace(all, func(match pattern.Match) error {
			if err := pieces.add(search.asText(done, match[0])); err != nil {
				return err
			}
			done = match[1]
			return pieces.add(search.groups(match, (*regexpSearch).asText))
		})
		if err != nil {
			return value.Void, err
		}
		if err := pieces.add(search.asText(done, len(search.units))); err != nil {
			return value.Void, err
		}
		return c.TailCallLibrary("%regexp-replace-by", value.Intern(who).Value(), insert, pieces.items.List())
	}
}

func (s *regexpSearch) eachToReplace(all bool, visit func(pattern.Match) error) error {
	return s.each(false, func(match pattern.Match) error {
		if err := visit(match); err != nil || all {
			return err
		}
		return errEnoughMatches
	})
}

func (s *regexpSearch) replaceWithText(insert value.Value, all bool) (value.Value, error) {
	if insert.Is(value.KindBytes) && !s.isBytes {
		return value.Void, fault.Violation("cannot replace a string with a byte string").With("byte string", insert)
	}
	template, err := regexpUnits(s.c, insert, s.isBytes)
	if err != nil {
		return value.Void, err
	}
	result, done := textBuilder{c: s.c}, 0
	err = s.eachToReplace(all, func(match pattern.Match) error {
		result.add(s.units[done:match[0]]...)
		s.fillIn(&result, template, match)
		done = match[1]
		return result.err
	})
	if err != nil {
		return value.Void, err
	}
	if result.add(s.units[done:]...); result.err != nil || !s.isBytes {
		return result.result()
	}
	return regexpText(s.c, result.runes, true)
}

// fillIn adds the template to result, with the match's groups in place of & and \N.
func (s *regexpSearch) fillIn(result *textBuilder, template []rune, match pattern.Match) {
	for len(template) > 0 && result.err == nil {
		special := slices.IndexFunc(template, func(r rune) bool { return r == '&' || r == '\\' })
		if special < 0 {
			result.add(template...)
			return
		}
		result.add(template[:special]...)
		escaped := template[special] == '\\'
		template = template[special+1:]

		if escaped && len(template) > 0 && slices.Contains([]rune{'&', '\\', '$'}, template[0]) {
			if template[0] != '$' { // \$ stands for nothing: it parts \1 from a digit after it
				result.add(template[0])
			}
			template = template[1:]
			continue
		}
		group := 0
		for escaped && len(template) > 0 && '0' <= template[0] && template[0] <= '9' {
			group, template = min(group*10+int(template[0]-'0'), len(match)), template[1:]
		}
		if 2*group < len(match) && match[2*group] >= 0 {
			result.add(s.units[match[2*group]:match[2*group+1]]...)
		}
	}
}

func regexpJoin(c *native.Context, args native.Args) (value.Value, error) {
	pieces := slices.Collect(args[1].Items())
	wanted, join := native.String, stringAppend
	if pieces[0].Is(value.KindBytes) {
		wanted, join = native.Bytes, bytesAppend
	}
	for _, piece := range pieces {
		if !wanted.Has(piece) {
			return value.Void, fault.Violation("contract violation").By(args[0].Symbol().String()).
				WithText("expected", wanted.Contract).With("result", piece).
				Plainly("the procedure that makes each replacement must give %s", wanted.Noun)
		}
	}
	return join(c, pieces)
}
