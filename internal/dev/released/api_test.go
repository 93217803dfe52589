package released

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/shido-scheme/shido"

// The internal types that exported signatures hand to other programs. They may
// move, so they are known by their package's name, and not by its path.
var handedOut = map[string][]string{
	"syntax": {"Node"}, "source": {"File", "Span"}, "value": {"Value"}, "native": {"Primitive", "Family"},
}

func TestGoAPI(t *testing.T) {
	t.Parallel()
	var patterns []string
	for _, folder := range []string{"", "/lexer", "/parser", "/eval", "/builtins", "/prelude"} {
		patterns = append(patterns, module+folder)
	}
	public, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, patterns...)
	if err != nil || packages.PrintErrors(public) > 0 {
		t.Fatal("cannot load the packages:", err)
	}
	var today []string
	for _, p := range public {
		for _, name := range p.Types.Scope().Names() {
			today = append(today, describe(p.Types.Scope().Lookup(name))...)
		}
		for _, imported := range p.Types.Imports() {
			for _, name := range handedOut[imported.Name()] {
				today = append(today, describe(imported.Scope().Lookup(name))...)
			}
		}
	}
	expectKept(t, "api.txt", today)
}

// describe gives a line for an exported name, and one for each of its exported fields and methods.
func describe(object types.Object) []string {
	if object == nil || !object.Exported() {
		return nil
	}
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(object.Type()), object.Val())}
	case *types.TypeName:
		return describeType(name, object.Type())
	}
	return []string{name + " " + spell(object.Type())}
}

func describeType(name string, t types.Type) []string {
	lines := []string{"type " + name}
	if types.Comparable(t) {
		lines = append(lines, "type "+name+" is comparable")
	}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(t.Underlying()))
	}
	for prefix, receiver := range map[string]types.Type{"": t, "*": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, fmt.Sprintf("method %s%s.%s %s", prefix, name, method.Obj().Name(), spell(method.Type())))
			}
		}
	}
	return lines
}

// spell writes a type without its parameters' names, on which no caller depends.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	tuple := func(variables *types.Tuple) string {
		var parts []string
		for v := range variables.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return strings.Join(parts, ", ")
	}
	parameters := tuple(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, tuple(signature.Results()))
}
