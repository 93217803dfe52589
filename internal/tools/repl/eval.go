package repl

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/parser"
)

// newParser reads as the session's language does, but with the escapes of the last #lang
// line that was pasted. Curly quotes just work, with no note.
func (r *REPL) newParser(text source.Span) *parser.Parser {
	written, options := cmp.Or(r.pasted, r.session.Language()), r.session.Language().Read
	options.R7RS, options.AfterHeader = written.Read.R7RS, !written.FormByForm
	return parser.New(text, options)
}

// evalEntry takes an entry from the input, and evaluates it.
func (r *REPL) evalEntry(e entry) error {
	if r.editor != nil && !e.unfinished {
		r.editor.remember(e.File.Text[e.first.Start:e.End])
	}
	r.chooseProgramInput()
	r.current = e.first.Span
	if !r.readsFilesAgain(e) {
		r.noticeChanges()
	}
	language, languageSpan, body, hasLanguage := parser.Header(e.File)
	switch {
	case strings.HasPrefix(e.File.Text[e.first.Start:], "> ("): // a prompt, copied with the example after it
		r.input.skip(e.first.End - e.Start)
		e.Start = e.first.End
	case e.isCommand() && e.unfinished:
		// The command reports the fault, and the lines after it are tried on their own.
		r.input.skip(endOfLine(e.File.Text, e.first.Start) - e.Start)
		return r.do(func() error { return r.runCommand(e) })
	case e.isCommand():
		r.input.skip(e.End - e.Start)
		return r.do(func() error { return r.runCommand(e) })
	case hasLanguage && body.Start > e.Start:
		r.input.skip(body.Start - e.Start)
		return r.do(func() error { return r.beginFile(language, languageSpan) })
	}
	return r.evalForms(e)
}

// chooseProgramInput lets a pasted program read from the keyboard, not from its own next lines.
func (r *REPL) chooseProgramInput() {
	switch {
	case !r.input.isFile:
		r.stdin.input = r.input
	case r.stdin.input == r.input:
		r.stdin.input = &input{supply: r.input.supply}
	}
}

func (r *REPL) evalForms(e entry) error {
	forms, at := r.newParser(e.Span), e.Start
	for {
		form, problem := forms.Next()
		if problem != nil {
			if !errors.Is(problem, io.EOF) {
				if err := r.do(func() error { return problem }); err != nil {
					return err
				}
				if e.unfinished && errors.Is(problem, parser.ErrIncomplete) {
					forms.Recover()
					continue
				}
			}
			r.input.skip(min(e.End-at, len(r.input.rest())))
			return nil
		}
		if e.unfinished && strings.HasPrefix(form.Span.Text(), ",") {
			r.input.skip(form.Span.Start - at)
			return nil
		}
		end := endOfForm(form.Span)
		r.input.skip(end - at)
		at = end
		taken := r.input.taken
		err := r.do(func() error { return r.evalForm(form) })
		if err != nil || r.input.taken != taken { // the program has read what follows
			return err
		}
	}
}

// endOfForm takes in the rest of a form's line if that holds no code, so that read-line gets the next.
func endOfForm(form source.Span) int {
	text := form.File.Text
	rest := strings.TrimLeft(text[form.End:], " \t")
	if strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, ";") {
		return endOfLine(text, form.End)
	}
	return form.End
}

func (r *REPL) evalForm(form *syntax.Node) error {
	if headName(form) == "define" && !r.input.foreseen {
		r.session.Scope().Declare(notUsedEarlier(r.formsAhead()))
	}
	if advice := r.commandMeantBy(form.Name()); advice != "" && form.Name() == "exit" {
		_, err := fmt.Fprintln(r.out, r.styled(term.Faint, "; "+advice))
		return err
	}
	return r.evalAll(atTopLevel(form))
}

func (r *REPL) evalAll(forms []*syntax.Node) error {
	for _, form := range forms {
		r.current = form.Span
		name := form.DefinedName()
		before, _ := r.definedAt(name)
		result, err := r.session.EvalForm(form)
		if err != nil {
			if at, _ := r.definedAt(name); form.Span.Contains(at) {
				r.failed[at] = before
			}
			return err
		}
		if err := r.show(result); err != nil {
			return err
		}
	}
	return nil
}

func headName(form *syntax.Node) string {
	if head := form.Head(); head != nil {
		return head.Name()
	}
	return ""
}
