// Package library joins the primitives, the macros and the prelude into the one
// set of names that every interpreter starts with.
package library

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// A Library prepares each definition when it is first asked for, and keeps it.
// It holds nothing that a program can change, and is safe for concurrent use.
type Library struct {
	Syntax  *expand.Library
	Prelude *prelude.Index

	families   []native.Family
	primitives map[string]*native.Primitive
	procedures sync.Map // name → *native.Procedure
	entries    func() []Entry
	forms      func() map[string]bool
}

// New indexes a library.
func New(families []native.Family, macros []expand.Macro) *Library {
	count := 0
	for _, family := range families {
		count += len(family.Primitives)
	}
	l := &Library{Prelude: prelude.Load(), families: families, primitives: make(map[string]*native.Primitive, count)}
	for _, family := range families {
		for i := range family.Primitives {
			l.primitives[family.Primitives[i].Name()] = &family.Primitives[i]
		}
	}
	l.Syntax = expand.NewLibrary(func(name string) bool { return l.primitives[name] != nil }, l.Prelude, macros)
	l.entries, l.forms = sync.OnceValue(l.describeAll), sync.OnceValue(l.findForms)
	return l
}

// Families gives the primitives' declarations, the private ones too.
func (l *Library) Families() []native.Family { return l.families }

// Primitive gives the declaration of a name, or nil if it is not a primitive.
func (l *Library) Primitive(name string) *native.Primitive { return l.primitives[name] }

// Procedure gives the one procedure that a declaration stands for.
func (l *Library) Procedure(primitive *native.Primitive) *native.Procedure {
	procedure, ok := l.procedures.Load(primitive.Name())
	if !ok {
		procedure, _ = l.procedures.LoadOrStore(primitive.Name(), primitive.Procedure())
	}
	return procedure.(*native.Procedure)
}
