// Package library is the one table of names, as the engine and the tools see
// it: what each library has, and the help for it.
package library

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/effects"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// A Library prepares each definition when it is first asked for, and keeps it.
// It holds nothing that a program can change, and is safe for concurrent use.
type Library struct {
	Syntax  *expand.Library
	Prelude *prelude.Index // the standard names that are written in Scheme
	Effects *effects.Table

	procedures sync.Map // *native.Primitive → *native.Procedure
	entries    func() []Entry
	forms      func() map[string]bool
}

// New indexes the standard names. Any other library waits until it is required.
func New(parts expand.Parts) *Library { return Of(expand.NewLibrary(parts)) }

// Of is New for names that are indexed already.
func Of(names *expand.Library) *Library {
	l := &Library{Syntax: names, Prelude: names.Index, Effects: &effects.Table{Library: names}}
	l.entries = sync.OnceValue(func() []Entry { return public(describe(l.Syntax.LibraryModule)) })
	l.forms = sync.OnceValue(l.findForms)
	return l
}

// Families gives the standard primitives' declarations, the private ones too.
func (l *Library) Families() []native.Family { return l.Syntax.Families }

// Primitive gives the declaration of a standard name, or nil if it is not a primitive.
func (l *Library) Primitive(name string) *native.Primitive { return l.Syntax.Primitive(name) }

// Procedure gives the one procedure that a declaration stands for.
func (l *Library) Procedure(primitive *native.Primitive) *native.Procedure {
	procedure, ok := l.procedures.Load(primitive)
	if !ok {
		procedure, _ = l.procedures.LoadOrStore(primitive, primitive.Procedure())
	}
	return procedure.(*native.Procedure)
}
