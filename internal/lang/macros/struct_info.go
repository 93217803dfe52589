package macros

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A structInfo is what other forms know about a struct's name. A record may
// lack the type's variable, or a constructor that takes every field.
type structInfo struct {
	name                               string
	structType, constructor, predicate *syntax.Node
	fields                             []fieldInfo // the ancestors' first
	exports                            syntax.Nodes
}

type fieldInfo struct {
	name     string
	accessor *syntax.Node
	mutator  *syntax.Node // may be nil
	auto     bool
}

// Exports implements expand.Info.
func (s *structInfo) Exports() []*syntax.Node { return s.exports }

// structNamed describes the struct that node names, or gives nil.
func structNamed(u *expand.Use, node *syntax.Node) *structInfo {
	if !node.IsIdentifier() {
		return nil
	}
	if info, ok := u.Info(node).(*structInfo); ok {
		return info
	}
	// The library's only structs are the exceptions.
	name := u.LibraryName(node)
	if name == "" || !u.Has("struct:"+name) {
		return nil
	}
	library := func(name string) *syntax.Node { return u.Anchor(u.Name(name)) }
	return &structInfo{
		name: name, structType: library("struct:" + name), constructor: library(name), predicate: library(name + "?"),
		fields: []fieldInfo{
			{name: "message", accessor: library("exn-message")},
			{name: "continuation-marks", accessor: library("exn-continuation-marks")},
		},
	}
}

// fieldIndex finds a field by name, preferring the type's own to an ancestor's.
func (s *structInfo) fieldIndex(u *expand.Use, name *syntax.Node) (int, error) {
	if err := u.Charge(len(s.fields)); err != nil {
		return 0, err
	}
	for i, field := range slices.Backward(s.fields) {
		if field.name == name.Name() {
			return i, nil
		}
	}
	return 0, u.Expected(name, "one of the fields of "+s.name+" ("+s.fieldNames()+")")
}

func (s *structInfo) fieldNames() string { return strings.Join(s.names(), " ") }

func (s *structInfo) names() []string {
	names := make([]string, len(s.fields))
	for i, field := range s.fields {
		names[i] = field.name
	}
	return names
}

// startsWith reports whether s has the other's fields first, as a descendant does.
func (s *structInfo) startsWith(other *structInfo) bool {
	return len(other.fields) <= len(s.fields) &&
		slices.EqualFunc(s.fields[:len(other.fields)], other.fields, func(a, b fieldInfo) bool { return a.name == b.name })
}

// A typeDefinition collects what a struct or a record defines.
type typeDefinition struct {
	*expand.Use
	name         *syntax.Node
	structType   *syntax.Node // the variable that holds the type while its procedures are made
	info         *structInfo
	variantOf    string
	names, inits syntax.Nodes
	aliases      syntax.Nodes
	arities      map[value.Symbol]value.Arity
}

func newTypeDefinition(u *expand.Use, name *syntax.Node) *typeDefinition {
	return &typeDefinition{Use: u, name: name, structType: u.Fresh("type"), info: &structInfo{name: name.Name()}, arities: map[value.Symbol]value.Arity{}}
}

// define adds a variable, and gives an identifier that means it anywhere.
func (d *typeDefinition) define(name, init *syntax.Node) *syntax.Node {
	d.names, d.inits = append(d.names, name), append(d.inits, init)
	return d.export(name)
}

func (d *typeDefinition) defineProcedure(name *syntax.Node, maker string, parameters []string, args ...*syntax.Node) *syntax.Node {
	d.arities[name.Value.Symbol()] = value.Arity{Min: len(parameters), Max: len(parameters), Names: parameters}
	return d.define(name, call(d.Use, maker, append(syntax.Nodes{d.structType, quotedName(d.Use, name.Name())}, args...)...))
}

func (d *typeDefinition) definePredicate(name *syntax.Node) {
	d.info.predicate = d.defineProcedure(name, "%struct-predicate", []string{"v"})
}

// defineField adds the type's own field at an index. The mutator may be nil.
func (d *typeDefinition) defineField(field fieldForm, index int, accessor, mutator *syntax.Node) {
	accessor = d.defineProcedure(accessor, "%struct-accessor", []string{d.info.name}, integer(d.Use, index))
	if mutator != nil {
		mutator = d.defineProcedure(mutator, "%struct-mutator", []string{d.info.name, field.name.Name()}, integer(d.Use, index))
	}
	d.info.fields = append(d.info.fields, fieldInfo{field.name.Name(), accessor, mutator, field.auto})
}

func (d *typeDefinition) defineAlias(name, original *syntax.Node) {
	d.arities[name.Value.Symbol()] = d.arities[original.Value.Symbol()]
	d.aliases = append(d.aliases, call(d.Use, "define", name, original))
	d.export(name)
}

func (d *typeDefinition) export(name *syntax.Node) *syntax.Node {
	anchored := d.Anchor(name)
	if name.Identity() != d.name.Identity() {
		d.info.exports = append(d.info.exports, anchored)
	}
	return anchored
}

func (d *typeDefinition) defines(name *syntax.Node) bool {
	return slices.ContainsFunc(d.names, func(defined *syntax.Node) bool { return defined.Identity() == name.Identity() })
}

func (d *typeDefinition) finish(makeType *syntax.Node) *syntax.Node {
	use := d.Remembered()
	use.Types = append(use.Types, &core.Type{Name: d.info.name, VariantOf: d.variantOf, Fields: d.info.names(), Procedures: d.arities})
	procedures := call(d.Use, "define-values", d.List(d.names...), bind(d.Use, d.structType, makeType, call(d.Use, "values", d.inits...)))
	return call(d.Use, "begin", slices.Concat(syntax.Nodes{procedures}, d.aliases, syntax.Nodes{d.Attach(d.name, d.info)})...)
}
