package engine

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/lexer"
	"github.com/shido-scheme/shido/parser"
)

// A Text is a parsed file.
type Text struct {
	expand.Source
	File *source.File
	// Errors has one for each form that could not be read, and is not in Forms.
	Errors []*source.Diagnostic
}

// unread gives the stretches between a text's forms in which its errors lie. With
// no indentation, the lines of a faulty form are read as forms, and belong to its stretch.
func (text *Text) unread() (gaps []source.Span) {
	for _, problem := range text.Errors {
		gap, start := source.Span{File: text.File, End: len(text.File.Text)}, problem.Span.Start
		for _, label := range problem.Related {
			start = min(start, label.Span.Start)
		}
		for _, form := range text.Forms {
			if form.Span.End <= start {
				gap.Start = form.Span.End
			} else if form.Span.Start > problem.Span.Start && !goesOn(text.File.Text[start:form.Span.Start], form) {
				gap.End = form.Span.Start
				break
			}
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// goesOn reports whether a form seems to be one more line of the unindented text before it.
func goesOn(before string, form *syntax.Node) bool {
	before = strings.ReplaceAll(before, "\r", "")
	return !seemsDefinition(form) && !strings.Contains(before, "\n\n") && !strings.Contains(before, "\n ") && !strings.Contains(before, "\n\t")
}

// maxReadErrors ends the reading of a file that is probably no program at all.
const maxReadErrors = 50

// ReadSource reads and decodes a program's text. A failure of r is given as it is.
func ReadSource(name string, r io.Reader) (*source.File, error) {
	data, err := io.ReadAll(io.LimitReader(r, meter.MaxSourceSize+1))
	if err != nil {
		return nil, err
	}
	return lexer.Decode(name, data)
}

// Open reads a program's text from the session's files.
func (s *Session) Open(path string) (*source.File, error) {
	r, err := s.context.Files.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return ReadSource(path, r)
}

// Parse reads all the forms of a main file, going on after those that are faulty.
// Its own error is a limit, or a language that shido lacks.
func (s *Session) Parse(file *source.File) (*Text, error) {
	return s.parse(file, s.config.Language)
}

// openLoaded opens what load names: the file at path or, failing that, the one that is written
// beside the file that asks. A course's files load each other, wherever the student runs them from.
func (s *Session) openLoaded(from *source.File, written, path string) (*source.File, error) {
	s.expander.HasFile = true
	file, err := s.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s.Open(beside(from, written))
	}
	if err == nil && s.spaceOf(written) == s.spaceOf(path) {
		file.Name = written
	}
	return file, err
}

// parseLoaded reads a text that is to be evaluated in the current language.
func (s *Session) parseLoaded(file *source.File) (*Text, error) {
	return s.parse(file, s.language)
}

// parse reads a file in a language or, given nil, in its own.
func (s *Session) parse(file *source.File, forced *language.Language) (*Text, error) {
	text := &Text{File: file, Source: expand.Source{Space: s.spaceOf(file.Name), Language: forced}}
	if forced == nil {
		var err error
		if text.Language, err = s.expander.LanguageOf(file); err != nil {
			return nil, err
		}
	}
	_, _, body, _ := parser.Header(file)
	text.Language, text.Forms, body = text.Language.WithSettings(body)
	options := text.Language.Read
	options.Strict, options.Note, options.Meter = s.config.Strict, s.note, &s.context.Meter
	p := s.config.Memo.parser(text, body, options)
	for len(text.Errors) < maxReadErrors {
		form, err := p.Next()
		var faulty *source.Diagnostic
		switch {
		case err == nil:
			text.Forms = append(text.Forms, form)
		case errors.Is(err, io.EOF):
			return text, nil
		case errors.As(err, new(*meter.Stop)) || !errors.As(err, &faulty):
			return nil, err
		default:
			text.Errors = append(text.Errors, faulty)
			p.Recover()
		}
	}
	return text, nil
}

// whole gives the first error of a text that must have none.
func whole(text *Text, err error) (*Text, error) {
	if err == nil && len(text.Errors) > 0 {
		return nil, text.Errors[0]
	}
	return text, err
}

// spaceOf gives the same space for every spelling of a module's path.
func (s *Session) spaceOf(path string) core.Space {
	return core.Space(files.Abs(s.context.Files, path))
}

// beside gives the path of a file that another one names.
func beside(from *source.File, path string) string {
	if from == nil || files.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(from.Name), path)
}

func (s *Session) readRequired(from *source.File, path string) (expand.Source, error) {
	return s.required(from, path, whole)
}

// required reads a module's file, which accept may change or refuse.
func (s *Session) required(from *source.File, path string, accept func(*Text, error) (*Text, error)) (expand.Source, error) {
	s.expander.HasFile = true
	file, err := s.Open(beside(from, path))
	if err != nil {
		return expand.Source{}, err
	}
	text, err := whole(accept(s.parse(file, nil)))
	if err != nil {
		return expand.Source{}, err
	}
	return text.Source, nil
}
