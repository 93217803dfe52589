package repl

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// edit runs the user's own editor, and then loads what has changed.
func (r *REPL) edit(_ *engine.Session, argument Argument, out Output) error {
	at := argument.line()
	if r.Terminal == nil {
		return source.Errorf(at, ",edit needs a terminal")
	}
	path, line, err := r.placeToEdit(argument)
	if err != nil {
		return err
	}
	if err := r.runEditor(editorCommand(path, line)); err != nil {
		return source.Errorf(at, "the editor failed: %v", err).WithHint("set EDITOR to its command, such as nano or code")
	}
	paths := r.loaded
	if _, err := os.Stat(path); err == nil && !r.watched.HasRead(path) {
		paths = []string{path}
	} else if len(r.watched.Changed()) == 0 && !r.stale {
		return nil
	}
	// The time in the editor, and any Ctrl-C there, must not count against the program.
	select {
	case <-r.interrupts:
	default:
	}
	r.sequel = func() error { return r.loadPaths(paths, at, out) }
	return nil
}

// placeToEdit gives a name's definition, a named file, the last error, or else the last file. Line 0 is none.
func (r *REPL) placeToEdit(argument Argument) (path string, line int, err error) {
	place, isDefined := r.origin(argument)
	switch {
	case argument.Text() == "" && r.lastFault.Known():
		return r.lastFault.File.Name, r.lastFault.Line(), nil
	case isDefined && place.File.Name == r.input.name:
		return "", 0, source.Errorf(argument.Span, "%s was typed here, so it is in no file", argument.Text()).WithHint("recall it with Up or Ctrl-R")
	case isDefined:
		return place.File.Name, place.Line(), nil
	}
	paths, err := argument.Paths()
	if err != nil {
		return "", 0, err
	}
	path = paths[len(paths)-1]
	if _, err := os.Stat(path); err != nil && filepath.Ext(path) == "" {
		return "", 0, source.Errorf(argument.Span, "none of your files defines %s, and no file has that name", path).
			WithHint("to start a file, give its extension too, as in %s.rkt", path)
	}
	return path, 0, nil
}

// origin is definedAt, but follows a procedure that is required into its own file.
func (r *REPL) origin(argument Argument) (at source.Span, found bool) {
	at, found = r.definedAt(argument.Text())
	forms, _ := argument.Forms(r.session)
	if !found || len(forms) != 1 {
		return at, found
	}
	v, _ := r.session.EvalForm(forms[0]) // a macro has no value, and keeps its place
	if written, ok := v.Procedure().(inspect.Written); ok && written.Source().Place().Span.InProgram() {
		at = written.Source().Place().Span
	}
	return at, true
}

func (r *REPL) runEditor(words []string) error {
	if r.editor != nil {
		r.editor.keyboard.lent.Lock()
		defer r.editor.keyboard.lent.Unlock()
	}
	command := exec.Command(words[0], words[1:]...) //nolint:noctx // nothing may end an editor that holds unsaved work
	command.Stdin, command.Stdout, command.Stderr = r.Terminal.In, r.Terminal.Out, r.Terminal.Out
	return command.Run()
}

// editorCommand gives the words that open a file at a line, and wait until it is closed.
func editorCommand(path string, line int) []string {
	setting := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	words := strings.Fields(setting)
	if rest, isQuoted := strings.CutPrefix(setting, `"`); isQuoted {
		program, options, _ := strings.Cut(rest, `"`)
		words = append([]string{program}, strings.Fields(options)...)
	} else if isCommand(setting) {
		words = []string{setting} // its path may have spaces
	} else if setting == "" {
		words = []string{usualEditor()}
	}
	path = files.Abs(files.Local(), path) // which cannot be taken for an option
	switch name := strings.TrimSuffix(filepath.Base(words[0]), filepath.Ext(words[0])); {
	case name == "code", name == "codium":
		return append(words, "--wait", "--goto", fmt.Sprintf("%s:%d", path, max(line, 1)))
	case name == "subl", name == "zed":
		return append(words, "--wait", fmt.Sprintf("%s:%d", path, max(line, 1)))
	case line > 0 && slices.Contains(strings.Fields("vi vim nvim nano pico emacs emacsclient micro hx kak gedit"), name):
		return append(words, fmt.Sprint("+", line), path)
	}
	return append(words, path)
}

func usualEditor() string {
	switch {
	case runtime.GOOS == "windows":
		return "notepad"
	case isCommand("nano"):
		return "nano"
	}
	return "vi"
}

func isCommand(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
