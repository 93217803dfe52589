// Package engine wires the reader, the expander, the library and the machine
// into an interpreter. Package shido is its public face.
package engine

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/library"
)

// Config sets up a Session. The zero Config is a sandbox.
type Config struct {
	Host    native.Host // what is left out is withheld
	Limits  meter.Limits
	Library *library.Library // nil for shido's own; only New heeds it

	Language     *language.Language // overrides a main file's #lang line; may be nil
	Strict       bool
	NoSudoku     bool
	Unfinished   bool                     // parts that are still to write fail only where a run reaches them
	PrintResults bool                     // of top-level expressions, as the language does
	Note         func(*source.Diagnostic) // hears each note once; may be nil
	Warn         func(*source.Diagnostic) // hears check's warnings about a file, once it has run; may be nil
	TextName     string                   // names the texts of EvalText in errors; "eval" by default
	Memo         Memo                     // may be nil
}

// A Session is one interpreter. It serves one goroutine at a time.
//
// The errors of its methods are of three types: a *source.Diagnostic for faulty
// text, an *inspect.Failure for a failed run, and a *meter.Stop for a limit
// outside a run.
type Session struct {
	config   Config
	library  *library.Library
	machine  *eval.Machine
	context  *native.Context
	expander *expand.Expander

	scope       *expand.Scope      // where Eval works: the top level, or inside the last module
	language    *language.Language // of that scope
	instances   map[*expand.Module]bool
	running     *expand.Module       // whose forms are being run
	own         map[core.Global]bool // the sudoku names that a module defines itself
	noted       map[note]bool
	tests       testErrors
	submodules  []string    // those that were to run with the last main file, for a replay
	unfinished  *unfinished // nil until something is allowed
	spaces      int         // made for eval
	busy        bool
	demanded    value.Symbol             // the last name that the host asked for
	steps       int64                    // of the last Do
	precompiled map[core.Node]*eval.Code // the forms of the Program that is being run
}

// New makes a Session.
func New(config Config) *Session { return newSession(cmp.Or(config.Library, Library()), config) }

func newSession(names *library.Library, config Config) *Session {
	s := &Session{library: names}
	s.machine, s.context = eval.New(s.load)
	native.State[owner](s.context).session, s.context.Note = s, s.note
	s.expander = expand.New(s.library.Syntax, expand.Options{
		Note:     s.note,
		Meter:    &s.context.Meter,
		Require:  s.readRequired,
		OnOutput: s.showMacroOutput,
	})
	s.expander.Serve(s.context)
	s.scope = s.expander.TopLevel()
	s.Configure(func(c *Config) { *c = config })
	return s
}

func withDefaults(host native.Host) native.Host {
	if host.Stdin == nil {
		host.Stdin = strings.NewReader("")
	}
	if host.Stdout == nil {
		host.Stdout = io.Discard
	}
	if host.Stderr == nil {
		host.Stderr = io.Discard
	}
	if host.Files == nil {
		host.Files = files.None()
	}
	return host
}

// Config gives the settings. Changes to Limits, PrintResults and Note take effect from the next Do.
func (s *Session) Config() *Config { return &s.config }

// Configure changes any of the settings of a session that has run nothing yet.
func (s *Session) Configure(change func(*Config)) {
	change(&s.config)
	s.context.Host = withDefaults(s.config.Host)
	s.speak(cmp.Or(s.config.Language, language.Plain))
	if s.language.Title != "" { // a level's names and rules are not those of the top level
		s.scope = s.expander.Interactions(s.language)
	}
	s.expander.Options.Strict, s.expander.Options.NoSudoku = s.config.Strict, s.config.NoSudoku
}

// Machine gives the machine, for tracing and for looking at globals.
func (s *Session) Machine() *eval.Machine { return s.machine }

// Context gives what the primitives see: the meter, the host and the print style.
func (s *Session) Context() *native.Context { return s.context }

// Language gives the language in which Eval reads and prints.
func (s *Session) Language() *language.Language { return s.language }

func (s *Session) speak(l *language.Language) { s.language, s.context.Style = l, l.Style }

// Expander gives the expander, for tools that read a program without running it.
func (s *Session) Expander() *expand.Expander { return s.expander }

// Scope gives the scope in which Eval works.
func (s *Session) Scope() *expand.Scope { return s.scope }

// Do runs work as one call into the interpreter, which is what steps and output
// are counted for. Every other method that reads or runs code is called inside
// it. A Do inside a Do is part of the outer one, and ends with either context.
func (s *Session) Do(ctx context.Context, work func() error) (err error) {
	if s.busy {
		defer s.context.Unwatch(s.context.Watch(ctx))
		if err := s.context.Check(); err != nil {
			return err
		}
		return work()
	}
	s.busy = true
	s.context.Start(ctx, s.config.Limits)
	defer func() {
		defer s.context.End()
		s.busy, s.steps = false, s.context.Steps()
		if panicked := recover(); panicked != nil {
			err = meter.Stopf(nil, "internal error in shido: %v", panicked)
		}
		for _, failed := range []error{port.Finish(s.context), port.FlushHost(s.context)} {
			if err == nil {
				err = failed
			}
		}
	}()
	if err := s.context.Check(); err != nil {
		return err
	}
	return work()
}

type note struct {
	file    *source.File
	message string
}

// maxNotes bounds what a long-lived session remembers.
const maxNotes = 1000

func (s *Session) note(d *source.Diagnostic) {
	key := note{d.Span.File, d.Message}
	if s.config.Note == nil || s.noted[key] {
		return
	}
	if s.noted == nil || len(s.noted) > maxNotes {
		s.noted = map[note]bool{}
	}
	s.noted[key] = true
	s.config.Note(d)
}

// owner lets a primitive find its session.
type owner struct{ session *Session }

// Weigh adds what the session keeps outside the machine.
func (o *owner) Weigh(c *value.Census) {
	o.session.expander.Weigh(c)
	for module := range o.session.instances {
		module.Weigh(c)
	}
}

func sessionOf(c *native.Context) *Session { return native.State[owner](c).session }
