package editor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/tally"
	"github.com/shido-scheme/shido/internal/data/world"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/cover"
)

// A program is a main file, and the texts that stand in for files which are not saved.
// Names start from the top of the folder.
type program struct {
	Main  string            `json:"main"`
	Texts map[string]string `json:"texts"`
}

// An ending says how a job went. The report of a failure is in the transcript.
type ending struct {
	Failed  bool `json:"failed,omitempty"`
	Stopped bool `json:"stopped,omitempty"`
}

// newSession makes a session whose current folder is the main file's, as in DrRacket.
func (c *Conversation) newSession(p program) *engine.Session {
	var session *engine.Session
	stopped := func() error { return session.Context().Context().Err() }
	config := c.rules.config()
	config.Host = native.Host{
		Stdin: c.input, Stdout: stream{c.out, "out", stopped}, Stderr: stream{c.out, "error", stopped},
		Files:  within{files.Overlay(c.files, p.Texts), path.Dir("/" + p.Main)},
		Screen: c.screen, Substitute: c.out.mark, Seed: rand.Uint64() | 1,
	}
	config.PrintResults = true
	if !c.rules.Quiet {
		config.Note = func(note *source.Diagnostic) { c.tell(report.Explain(note, nil)) }
		config.Warn = c.tell
	}
	session = engine.New(config)
	return session
}

// within is a file system seen from one of its folders. Ports complete their paths; only a program's text is opened as it is named.
type within struct {
	files.System
	folder string
}

func (w within) Dir() string                             { return w.folder }
func (w within) Open(name string) (io.ReadCloser, error) { return w.System.Open(files.Abs(w, name)) }

func (c *Conversation) tell(d *source.Diagnostic) {
	name := "report"
	if d.Severity == source.Note {
		name = "note"
	}
	report.Write(stream{out: c.out, name: name}, d, term.Style{})
}

// try does work in a session, and explains its failure.
func (c *Conversation) try(ctx context.Context, session *engine.Session, work func() error) *source.Diagnostic {
	if err := session.Do(ctx, work); err != nil {
		return report.Explain(err, session)
	}
	return nil
}

// end puts a failure, if there is one, in the transcript.
func (c *Conversation) end(failure *source.Diagnostic) ending {
	if failure == nil {
		return ending{}
	}
	if errors.Is(failure, context.Canceled) {
		return ending{Stopped: true}
	}
	if exit, exited := errors.AsType[*meter.Exit](failure); exited {
		fmt.Fprintf(stream{out: c.out, name: "remark"}, "The program ended with (exit %d).\n", exit.Status)
		return ending{Failed: exit.Status != 0}
	}
	c.tell(failure)
	return ending{Failed: true}
}

// start runs a program in a session, in which the REPL then works.
func (c *Conversation) start(ctx context.Context, session *engine.Session, p program, submodules ...string) ending {
	c.session, c.main = session, path.Base(p.Main)
	c.input.reset()
	defer func() { session.Config().Note = nil }() // they are about files, which Racket must run too
	return c.end(c.try(ctx, session, func() error {
		file, err := session.Open(path.Base(p.Main))
		if err == nil {
			_, err = session.Load(file, engine.Policy{Run: true, KeepGoing: true, Submodules: submodules})
		}
		return err
	}))
}

func (c *Conversation) run(ctx context.Context, p program) ending {
	return c.start(ctx, c.newSession(p), p, "main")
}

// load is run for the sake of a program's definitions: it shows no results, and plays no world.
func (c *Conversation) load(ctx context.Context, p program) {
	session := c.newSession(p)
	config := session.Config()
	config.PrintResults, config.Note, config.Warn, session.Context().Screen = false, nil, nil, new(world.Script)
	c.start(ctx, session, p)
	session.Context().Screen = c.screen
}

type tested struct {
	ending
	Tests    int     `json:"tests"`
	Failures int     `json:"failures"`
	Untested []place `json:"untested,omitempty"`
}

// A place is a stretch of a file. Lines and columns count from 1, as in a report.
type place struct {
	File string `json:"file"`
	From [2]int `json:"from"`
	To   [2]int `json:"to"`
}

func placeOf(span source.Span) (p place) {
	p.File = span.File.Name
	p.From[0], p.From[1] = span.Position()
	p.To[0], p.To[1] = span.File.Position(span.End)
	return p
}

func (c *Conversation) test(ctx context.Context, p program) tested {
	var reached cover.Record
	session := c.newSession(p)
	session.Context().Screen = new(world.Script)
	reached.Watch(session)
	result := tested{ending: c.start(ctx, session, p, "test")}
	session.Context().Screen, session.Expander().Options.Probe = c.screen, nil
	counts := tally.Of(session.Context())
	result.Tests, result.Failures = counts.Tests, counts.Failures
	if result.ending == (ending{}) && result.Tests > 0 {
		for _, span := range reached.Unreached() {
			if span.File.Name == path.Base(p.Main) {
				result.Untested = append(result.Untested, placeOf(span))
			}
		}
	}
	return result
}
