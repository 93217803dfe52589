package repl

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Load runs files, as ,load does, and then expressions inside the last. It reports
// their errors; its own is one that ends the conversation.
func (r *REPL) Load(files, expressions []*source.File) error {
	for _, file := range files {
		r.loaded = append(r.loaded, file.Name)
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

func (r *REPL) loadCommand(_ *engine.Session, argument Argument, out Output) error {
	path := strings.Trim(argument.Text(), `"'“”‘’`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[1:])
	}
	if _, err := os.Stat(path); err != nil {
		path = strings.ReplaceAll(path, `\ `, " ") // as a terminal writes a file that is dropped on it
	}
	return r.loadPaths([]string{path}, argument.Span, out)
}

func (r *REPL) reload(_ *engine.Session, argument Argument, out Output) error {
	at := argument.File.Line(argument.Line())
	if len(r.loaded) == 0 {
		return source.Errorf(at, "no file has been loaded yet").WithHint("write ,load FILE")
	}
	return r.loadPaths(r.loaded, at, out)
}

func (r *REPL) loadPaths(paths []string, at source.Span, out Output) error {
	files := make([]*source.File, len(paths))
	for i, path := range paths {
		var err error
		files[i], err = r.session.Open(path)
		if pathError := new(fs.PathError); errors.As(err, &pathError) {
			return source.Errorf(at, "cannot open %q: %v", path, pathError.Err)
		} else if err != nil {
			return err
		}
	}
	r.loaded = paths
	r.session.Expander().ForgetModules() // those that it requires may have changed too
	for _, file := range files {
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
	_, err := r.session.Load(file, policy)
	return err
}
