package program

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// valuesOf gives the expression for each name of a definition. It sees through
// what struct expands to: (let ([type ...]) (values procedure ...)).
func (p *Program) valuesOf(define *core.Define) []core.Node {
	if let, ok := define.Value.(*core.Let); ok && let.Generated && len(let.Bindings) == 1 {
		maker, _ := p.LibraryCall(let.Bindings[0].Init)
		if name, procedures := p.LibraryCall(let.Body); maker == "%make-struct-type" && name == "values" {
			p.structTypes[let.Bindings[0].Vars[0]] = let.Bindings[0].Init.(*core.Call)
			return procedures
		}
	}
	return []core.Node{define.Value}
}

// structArity gives the arguments of a procedure that a struct form defines.
func (p *Program) structArity(node core.Node) (arity value.Arity, known bool) {
	switch name, args := p.LibraryCall(node); name {
	case "%struct-predicate", "%struct-accessor":
		return value.Arity{Min: 1, Max: 1}, true
	case "%struct-mutator":
		return value.Arity{Min: 2, Max: 2}, true
	case "%struct-constructor":
		fields, known := p.fieldsOf(args[0])
		return value.Arity{Min: len(fields), Max: len(fields), Names: fields}, known
	}
	return arity, false
}

// maxAncestors bounds the search for a struct's fields, since a redefined struct may name itself as its parent.
const maxAncestors = 100

// fieldsOf names the fields that a struct type's constructor takes, its ancestors' first.
func (p *Program) fieldsOf(structType core.Node) (fields []string, known bool) {
	const parent, ownFields, autoCount = 1, 2, 4 // arguments of %make-struct-type
	for range maxAncestors {
		ref, ok := cmp.Or(p.ValueOf(structType), structType).(*core.LocalRef)
		if !ok || p.structTypes[ref.Var] == nil {
			return nil, false
		}
		args := p.structTypes[ref.Var].Args
		var own []string
		for field := range args[ownFields].(*core.Const).Value.Items() {
			own = append(own, field.Symbol().String())
		}
		given := len(own) - int(args[autoCount].(*core.Const).Value.Fixnum())
		fields = append(own[:given], fields...)
		if _, none := args[parent].(*core.Const); none {
			return fields, true
		}
		structType = args[parent]
	}
	return nil, false
}
