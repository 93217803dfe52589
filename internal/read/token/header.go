package token

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

// Header finds the language that a file names before its first form. The body
// is what follows the name, or the whole file if there is none.
func Header(file *source.File) (name string, nameSpan, body source.Span, found bool) {
	whole := source.Span{File: file, End: len(file.Text)}
	scanner := NewScanner(whole)
	first := scanner.NextCode()
	text := first.Text()
	switch {
	case first.Kind != Directive, strings.HasSuffix(text, "fold-case"):
	case text == "#reader":
		nameSpan = first.Span
		name = teachingLanguage(scanner)
	default:
		name = strings.TrimPrefix(strings.TrimPrefix(text, "#lang"), "#!")
		name = strings.TrimLeftFunc(name, isSpace)
		nameSpan = source.Span{File: file, Start: first.End - len(name), End: first.End}
		name, _ = Mend(Token{Kind: Word, Span: nameSpan})
		if name == "planet" || name == "at-exp" || name == "s-exp" || name == "reader" {
			// These take another language's name after them.
			nameSpan.End = scanner.Next().End
			name = strings.Join(strings.Fields(nameSpan.Text()), " ")
		}
	}
	if name == "" {
		return "", source.Span{}, whole, false
	}
	return name, nameSpan, scanner.Rest(), true
}

// teachingLanguage reads the (lib "htdp-beginner-reader.ss" "lang") that
// DrRacket saves for a teaching language, and gives the language's #lang name.
func teachingLanguage(s *Scanner) string {
	if s.Next().Kind != Open || s.Next().Text() != "lib" {
		return ""
	}
	reader, _, _ := strings.Cut(strings.Trim(s.Next().Text(), `"`), "-reader.")
	for next := s.Next(); next.Kind == String; {
		next = s.Next()
	}
	switch reader {
	case "htdp-beginner":
		return "htdp/bsl"
	case "htdp-beginner-abbr":
		return "htdp/bsl+"
	case "htdp-intermediate":
		return "htdp/isl"
	case "htdp-intermediate-lambda":
		return "htdp/isl+"
	case "htdp-advanced":
		return "htdp/asl"
	}
	if strings.HasPrefix(reader, "DMdA-") || strings.HasPrefix(reader, "sdp/") {
		return "deinprogramm/" + reader
	}
	return ""
}

// NextCode gives the next token that is not in a comment of any of the three kinds.
func (s *Scanner) NextCode() Token {
	toSkip, depth := 0, 0
	for {
		switch next := s.Next(); {
		case next.Kind == End:
			return next
		case next.Kind == Comment:
		case next.Kind == DatumComment && depth == 0:
			toSkip++
		case toSkip == 0:
			return next
		case next.Kind == Open:
			depth++
		case next.Kind == Close && depth > 1:
			depth--
		case next.Kind == Close, depth == 0 && next.Kind != Prefix:
			toSkip, depth = toSkip-1, 0
		}
	}
}
