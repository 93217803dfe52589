package repl

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Load runs files, as ,load does, and then expressions inside the last. It reports
// their errors; its own is one that ends the conversation.
func (r *REPL) Load(texts, expressions []*source.File) error {
	for _, file := range texts {
		r.loaded = append(r.loaded, file.Name)
		r.watched.Note(file.Name)
		if err := r.do(func() error { return r.runFile(file, len(expressions) == 0) }); err != nil {
			return err
		}
	}
	for _, expression := range expressions {
		if err := r.do(func() error { _, err := r.session.Eval(expression); return err }); err != nil {
			return err
		}
	}
	return nil
}

// Paths reads the argument as the path of a file. With no argument it gives the files that are loaded.
func (a Argument) Paths() ([]string, error) {
	if a.Text() == "" && len(a.repl.loaded) == 0 {
		return nil, source.Errorf(a.line(), "no file has been loaded yet").WithHint("write ,load FILE")
	} else if a.Text() == "" {
		return a.repl.loaded, nil
	}
	path := strings.Trim(a.Text(), `"'“”‘’`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[1:])
	}
	if _, err := os.Stat(path); err != nil {
		path = strings.ReplaceAll(path, `\ `, " ") // as a terminal writes a file that is dropped on it
	}
	return []string{path}, nil
}

// LastFile gives the path of the file that the REPL is inside.
func (a Argument) LastFile() (string, error) {
	a.End = a.Start
	paths, err := a.Paths()
	if err != nil {
		return "", err
	}
	return paths[len(paths)-1], nil
}

// ThenReload loads the files again once the command has ended.
func (a Argument) ThenReload(out Output) {
	a.repl.sequel = func() error { return a.repl.loadPaths(a.repl.loaded, a.line(), out) }
}

func (a Argument) line() source.Span { return a.File.Line(a.Line()) }

// load is both ,load and ,reload.
func (r *REPL) load(_ *engine.Session, argument Argument, out Output) error {
	paths, err := argument.Paths()
	if err != nil {
		return err
	}
	if argument.Text() == "" {
		argument.Span = argument.line()
	}
	return r.loadPaths(paths, argument.Span, out)
}

func (r *REPL) loadPaths(paths []string, at source.Span, out Output) error {
	texts, watched := make([]*source.File, len(paths)), files.Watch(r.session.Context().Files)
	for i, path := range paths {
		watched.Note(path)
		var err error
		texts[i], err = r.session.Open(path)
		if pathError := new(fs.PathError); errors.As(err, &pathError) {
			return source.Errorf(at, "cannot open %q: %v", path, pathError.Err)
		} else if err != nil {
			return err
		}
	}
	r.loaded, r.watched, r.stale, r.lastFault = paths, watched, false, source.Span{}
	r.session.Expander().ForgetModules() // those that it requires may have changed too
	for _, file := range texts {
		if err := r.runFile(file, true); err != nil {
			return err
		}
	}
	if r.screen != nil {
		r.screen.freshLine(false)
		fmt.Fprintln(out, r.styled(term.Faint, term.SafeLines("; loaded "+strings.Join(paths, ", "))))
	}
	return nil
}

// runFile runs a file and goes on inside it. If a fault keeps the file from starting,
// its sound definitions are still made, so that they can be tried.
func (r *REPL) runFile(file *source.File, withMain bool) error {
	policy := engine.Policy{Run: true, KeepGoing: true, Form: func(form *syntax.Node) error { return r.evalAll([]*syntax.Node{form}) }}
	if withMain {
		policy.Submodules = []string{"main"}
	}
	r.pasted = nil
	c := r.session.Context()
	defer func(unwatched files.System) { c.Files = unwatched }(c.Files)
	c.Files = r.watched
	_, err := r.session.Load(file, policy)
	return err
}

// noticeChanges tells a person, once for each save, that what is loaded is out of date.
func (r *REPL) noticeChanges() {
	if r.screen == nil {
		return
	}
	if names := r.watched.Changed(); len(names) > 0 {
		r.stale = true
		fmt.Fprintln(r.out, r.styled(term.Faint, term.Safe("; "+english.Series(names, "and")+" changed after loading; type ,reload")))
	}
}
