package builtins

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// structProcedure makes one of the procedures that a struct form defines.
func structProcedure(name string, role native.StructRole, parameters []string, fn native.Func) value.Value {
	arity := value.Arity{Min: len(parameters), Max: len(parameters), Names: parameters}
	procedure := native.NewProcedure(name, arity, nil, fn)
	procedure.Struct = role
	procedure.Holds = []value.Value{value.Of(role.Type)}
	return procedure.Value()
}

const structProcedureSize = 256

func structTypeAndName(args native.Args) (*value.StructType, string) {
	t, _ := value.As[*value.StructType](args[0])
	return t, args[1].Symbol().String()
}

func structSize(t *value.StructType) int64 { return int64(len(t.Fields)+1) * value.Size }

func structMismatch(t *value.StructType, given value.Value, index int) *fault.Error {
	return fault.WrongType(index, given, t.Name+"?", "a struct of type "+t.Name)
}

func makeStructConstructor(c *native.Context, args native.Args) (value.Value, error) {
	return structConstructor(structTypeAndName(args)), c.Allocate(structProcedureSize)
}

func structConstructor(t *value.StructType, name string) value.Value {
	if structNeedsCare(t) {
		role := native.StructRole{Type: t, Operation: native.ConstructWithCare}
		return structProcedure(name, role, structWithoutAuto(t, t.Fields),
			func(c *native.Context, args native.Args) (value.Value, error) { return constructWithCare(c, t, args) })
	}
	size := structSize(t)
	return structProcedure(name, native.StructRole{Type: t, Operation: native.Construct}, t.Fields,
		func(c *native.Context, args native.Args) (value.Value, error) {
			return t.New(args...), c.Allocate(size)
		})
}

// structNeedsCare reports whether t's constructor must do more than copy its arguments.
func structNeedsCare(t *value.StructType) bool {
	for ; t != nil; t = t.Parent {
		if t.AutoFields > 0 || t.Guard.IsProcedure() || t == fault.Exn.StructType() {
			return true
		}
	}
	return false
}

// structWithoutAuto keeps, of one item for each field, those that the constructor takes.
func structWithoutAuto[T any](t *value.StructType, fields []T) []T {
	var kept []T
	for _, ancestor := range structLineage(t) {
		kept = append(kept, fields[structInherited(ancestor):len(ancestor.Fields)-ancestor.AutoFields]...)
	}
	return kept
}

func constructWithCare(c *native.Context, t *value.StructType, args []value.Value) (value.Value, error) {
	for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor.Guard.IsProcedure() {
			return c.TailCallLibrary("%construct-guarded", value.Of(t), value.Intern(t.Name).Value(), value.List(args...))
		}
	}
	return buildStruct(c, t, args)
}

// structGuards lists a type's guards, its own first, each paired with the number of fields it takes.
func structGuards(_ *native.Context, args native.Args) (value.Value, error) {
	t, _ := value.As[*value.StructType](args[0])
	guards, count := value.Null, 0
	for _, ancestor := range structLineage(t) {
		count += len(ancestor.Fields) - structInherited(ancestor) - ancestor.AutoFields
		if ancestor.Guard.IsProcedure() {
			guards = value.Cons(value.Cons(ancestor.Guard, value.Int(count)), guards)
		}
	}
	return guards, nil
}

func buildGuardedStruct(c *native.Context, args native.Args) (value.Value, error) {
	t, _ := value.As[*value.StructType](args[0])
	return buildStruct(c, t, slices.Collect(args[1].Items()))
}

// buildStruct makes an instance from the constructor's arguments and the automatic fields.
func buildStruct(c *native.Context, t *value.StructType, args []value.Value) (value.Value, error) {
	if t.Extends(fault.Exn.StructType()) {
		if err := checkExceptionFields(args); err != nil {
			return value.Void, err.By(t.Name)
		}
	}
	fields := make([]value.Value, 0, len(t.Fields))
	for _, ancestor := range structLineage(t) {
		given := len(ancestor.Fields) - len(fields) - ancestor.AutoFields
		fields, args = append(fields, args[:given]...), args[given:]
		for range ancestor.AutoFields {
			fields = append(fields, ancestor.AutoValue)
		}
	}
	return t.New(fields...), c.AllocateEach(int64(len(fields))+1, value.Size)
}

// makeRecordConstructor makes a constructor that takes some of the fields, in any order.
func makeRecordConstructor(c *native.Context, args native.Args) (value.Value, error) {
	t, name := structTypeAndName(args)
	var positions []int
	var parameters []string
	for position := range args[2].Items() {
		positions = append(positions, int(position.Fixnum()))
		parameters = append(parameters, t.Fields[position.Fixnum()])
	}
	if slices.Equal(parameters, t.Fields) {
		return makeStructConstructor(c, args)
	}
	blank := slices.Repeat([]value.Value{value.False}, len(t.Fields))
	construct := func(c *native.Context, args native.Args) (value.Value, error) {
		record := t.New(blank...)
		for i, position := range positions {
			record.Fields()[position] = args[i]
		}
		return record, c.Allocate(structSize(t))
	}
	role := native.StructRole{Type: t, Operation: native.ConstructWithCare}
	return structProcedure(name, role, parameters, construct), c.Allocate(structProcedureSize)
}

func makeStructPredicate(c *native.Context, args native.Args) (value.Value, error) {
	t, name := structTypeAndName(args)
	role := native.StructRole{Type: t, Operation: native.Recognize}
	recognize := func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Bool(t.Has(args[0])), nil
	}
	return structProcedure(name, role, []string{"v"}, recognize), c.Allocate(structProcedureSize)
}

func makeStructAccessor(c *native.Context, args native.Args) (value.Value, error) {
	t, name := structTypeAndName(args)
	index := structInherited(t) + args.Int(2)
	access := func(_ *native.Context, args native.Args) (value.Value, error) {
		if !t.Has(args[0]) {
			return value.Void, structMismatch(t, args[0], 0)
		}
		return args[0].Fields()[index], nil
	}
	role := native.StructRole{Type: t, Operation: native.Access, Field: index}
	return structProcedure(name, role, []string{t.Name}, access), c.Allocate(structProcedureSize)
}

func makeStructMutator(c *native.Context, args native.Args) (value.Value, error) {
	t, name := structTypeAndName(args)
	index := structInherited(t) + args.Int(2)
	mutate := func(_ *native.Context, args native.Args) (value.Value, error) {
		if !t.Has(args[0]) {
			return value.Void, structMismatch(t, args[0], 0)
		}
		args[0].Fields()[index] = args[1]
		return value.Void, nil
	}
	role := native.StructRole{Type: t, Operation: native.Mutate, Field: index}
	return structProcedure(name, role, []string{t.Name, t.Fields[index]}, mutate), c.Allocate(structProcedureSize)
}
