package builtins

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var structPrimitives = []native.Primitive{
	{
		Signature: "(struct? v)",
		Help:      "Whether v is a struct with fields that are open to view.",
		Example:   "(let () (struct point (x y) #:transparent) (struct? (point 1 2))) => #t",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(args[0].Is(value.KindStruct) && structShowsFields(args[0].StructType())), nil
		},
	},
	{
		Signature: "(struct-type? v)",
		Help:      "Whether v is a struct type.",
		Example:   "(struct-type? struct:exn) => #t",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(value.IsA[*value.StructType](args[0])), nil
		},
	},
	{
		Signature: "(struct->vector v [hidden])",
		Help:      "A struct's name and fields, with hidden in place of those that are not open to view.",
		Example:   "(let () (struct point (x y) #:transparent) (struct->vector (point 1 2))) => #(struct:point 1 2)",
		Fn:        structToVector,
	},
	{
		Signature: "(prefab-struct-key v)",
		Help:      "The name of v's type if it is a prefab struct, or else #f.",
		Example:   "(let () (struct point (x y) #:prefab) (prefab-struct-key (point 1 2))) => point",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			if !args[0].Is(value.KindStruct) || !args[0].StructType().Prefab {
				return value.False, nil
			}
			return value.Intern(args[0].StructType().Name).Value(), nil
		},
	},
	{
		Signature: "(%make-struct-type name parent fields visibility auto-count auto-value guard call)",
		Fn:        makeStructType,
	},
	{Signature: "(%struct-constructor type name)", Fn: makeStructConstructor},
	{Signature: "(%record-constructor type name positions)", Fn: makeRecordConstructor},
	{Signature: "(%struct-predicate type name)", Fn: makeStructPredicate},
	{Signature: "(%struct-accessor type name own-index)", Fn: makeStructAccessor},
	{Signature: "(%struct-mutator type name own-index)", Effects: native.Mutation, Fn: makeStructMutator},
	{Signature: "(%struct-guards type)", Fn: structGuards},
	{Signature: "(%struct-build type args)", Fn: buildGuardedStruct},
}

// structInherited counts the fields that t has from its ancestors.
func structInherited(t *value.StructType) int {
	if t.Parent == nil {
		return 0
	}
	return len(t.Parent.Fields)
}

// structLineage lists t's ancestors, the oldest first, and then t.
func structLineage(t *value.StructType) []*value.StructType {
	var lineage []*value.StructType
	for ; t != nil; t = t.Parent {
		lineage = append(lineage, t)
	}
	slices.Reverse(lineage)
	return lineage
}

func structShowsFields(t *value.StructType) bool {
	return slices.ContainsFunc(structLineage(t), func(t *value.StructType) bool { return t.Transparent })
}

func makeStructType(c *native.Context, args native.Args) (value.Value, error) {
	name, parent, fields, visibility, call := args[0], args[1], args[2], args[3].Symbol().String(), args[7]
	t := &value.StructType{
		Name:        name.Symbol().String(),
		Transparent: visibility != "opaque",
		Prefab:      visibility == "prefab",
		Variant:     visibility == "%variant",
		AutoFields:  args.Int(4),
		AutoValue:   args[5],
		Guard:       args[6],
	}
	if t.Guard.IsTrue() && !t.Guard.IsProcedure() {
		return value.Void, fault.Violation("#:guard needs a procedure").By("struct").With("given", t.Guard)
	}
	if parent.IsTrue() {
		var ok bool
		if t.Parent, ok = value.As[*value.StructType](parent); !ok {
			return value.Void, fault.Violation("the parent is not a struct type").By("struct").With("given", parent)
		}
		t.Fields, t.Applicable, t.Call = slices.Clone(t.Parent.Fields), t.Parent.Applicable, t.Parent.Call
		t.Sequence = t.Parent.Sequence
		t.Writer, t.Unquotable, t.Equal, t.Hash = t.Parent.Writer, t.Parent.Unquotable, t.Parent.Equal, t.Parent.Hash
	}
	for field := range fields.Items() {
		t.Fields = append(t.Fields, field.Symbol().String())
	}
	if err := setStructCall(t, call); err != nil {
		return value.Void, err
	}
	if t.Prefab {
		t = native.State[prefabTypes](c).share(t)
	}
	return value.Of(t), c.AllocateEach(int64(len(t.Fields))+8, value.Size)
}

// setStructCall applies prop:procedure, whose value is #f if it was not given.
func setStructCall(t *value.StructType, call value.Value) error {
	inherited := structInherited(t)
	switch {
	case !call.IsTrue():
	case call.IsProcedure():
		t.Applicable, t.Call = true, call
	case native.Index.Has(call) && int(call.Fixnum()) < len(t.Fields)-inherited:
		t.Applicable, t.Call = true, value.Int(inherited+int(call.Fixnum()))
	default:
		return fault.Violation("prop:procedure needs a procedure or a field's index").By("struct").With("given", call)
	}
	return nil
}

// prefabTypes makes all prefab structs of one name and shape the same type.
type prefabTypes struct {
	byShape map[prefabShape]*value.StructType
}

type prefabShape struct {
	name, fields string
	parent       *value.StructType
	autoFields   int
}

func (p *prefabTypes) share(t *value.StructType) *value.StructType {
	shape := prefabShape{t.Name, strings.Join(t.Fields, " "), t.Parent, t.AutoFields}
	if p.byShape == nil {
		p.byShape = map[prefabShape]*value.StructType{}
	}
	if p.byShape[shape] == nil {
		p.byShape[shape] = t
	}
	return p.byShape[shape]
}

// Weigh implements native.Weigher.
func (p *prefabTypes) Weigh(c *value.Census) {
	for _, t := range p.byShape {
		c.Add(64, value.Of(t))
	}
}

func structToVector(c *native.Context, args native.Args) (value.Value, error) {
	hidden := args.Or(1, value.Intern("...").Value())
	if !args[0].Is(value.KindStruct) {
		return value.NewVector([]value.Value{value.Intern("struct:simple").Value(), hidden}), nil
	}
	t := args[0].StructType()
	items := []value.Value{value.Intern("struct:" + t.Name).Value()}
	hiding := false
	for _, ancestor := range structLineage(t) {
		if ancestor.Transparent {
			items = append(items, args[0].Fields()[structInherited(ancestor):len(ancestor.Fields)]...)
		} else if !hiding {
			items = append(items, hidden)
		}
		hiding = !ancestor.Transparent
	}
	return value.NewVector(items), c.AllocateEach(int64(len(items)), value.Size)
}
