package format

import (
	"errors"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/internal/read/wxme"
	"github.com/shido-scheme/shido/lexer"
	"github.com/shido-scheme/shido/parser"
)

// A Check gives the mistakes in a program, as shido check does.
type Check func(*source.File) []*source.Diagnostic

// File gives a file's bytes indented, in the encoding and with the line ends
// that they had. Its error is a diagnostic.
func File(name string, data []byte, check Check) ([]byte, error) {
	written := &source.File{Name: name, Text: charset.Decode(data)}
	start := source.Span{File: &source.File{Name: name}}
	if wxme.Detect(written.Text) {
		return nil, source.Errorf(start, "this file is in DrRacket's own format, and fmt indents only plain text").
			WithHint("in DrRacket, choose Racket > Reindent All")
	}
	program, err := lexer.Decode(name, data)
	if err != nil {
		return nil, err
	}
	edits, err := Whole(tree.Read(written), program, check)
	if len(edits) == 0 {
		return data, err
	}
	return applyToBytes(data, edits)
}

// Whole gives the edits that indent a text, of which program is the decoded
// form. It refuses if a bracket is at fault, since the indentation is then the
// only evidence of what was meant.
func Whole(text *tree.Tree, program *source.File, check Check) (source.Fix, error) {
	language, at, body, _ := parser.Header(program)
	if hasOwnNotation(language) {
		return nil, source.Errorf(at, "fmt cannot indent #lang %s, in which white space may be part of the text", language)
	}
	if len(text.Repairs) > 0 {
		return nil, readError(body, text.Repairs[0].Span)
	}
	edits, fits := Lines(text, 0, text.Root.End)
	if !fits {
		return nil, source.Errorf(source.Span{File: program}, "indented, this file would be larger than the limit for a program").CausedBy(meter.ErrText)
	}
	if len(edits) > 0 {
		if misplaced := misplacedBracket(program, check(program)); misplaced != nil {
			return nil, misplaced
		}
	}
	return edits, nil
}

func hasOwnNotation(language string) bool {
	family, _, _ := strings.Cut(strings.ReplaceAll(language, " ", "/"), "/")
	return family == "at-exp" || family == "scribble" || family == "pollen" || family == "reader" || family == "2d"
}

// readError gives the parser's report on a text that needs repair.
func readError(body, broken source.Span) error {
	for forms := parser.New(body, parser.Options{}); ; {
		if _, err := forms.Next(); errors.Is(err, io.EOF) {
			return source.Errorf(broken, "the brackets or quotes do not pair up")
		} else if err != nil {
			return err
		}
	}
}

// misplacedBracket finds a mistake in a form that balances only because a bracket is in the wrong place.
func misplacedBracket(program *source.File, mistakes []*source.Diagnostic) *source.Diagnostic {
	if len(mistakes) == 0 {
		return nil
	}
	for _, form := range tree.Read(program).Root.Parts() {
		for _, mistake := range mistakes {
			if !form.Contains(mistake.Span) {
				continue
			}
			if brackets.Misplaced(form.Span) != nil {
				return mistake
			}
			break
		}
	}
	return nil
}
