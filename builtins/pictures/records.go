package pictures

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The struct types. Only the constructors here make instances, so their fields can be trusted.
var (
	colorType       = &value.StructType{Name: "color", Fields: []string{"red", "green", "blue", "alpha"}, Transparent: true}
	penType         = &value.StructType{Name: "pen", Fields: []string{"color", "width", "style", "cap", "join"}, Transparent: true}
	pulledPointType = &value.StructType{Name: "pulled-point", Fields: []string{"lpull", "langle", "x", "y", "rpull", "rangle"}, Transparent: true}
)

// Interpreters share the types, so they must become values before any runs.
func init() {
	value.Of(colorType)
	value.Of(penType)
	value.Of(pulledPointType)
}

func records() []native.Primitive {
	return slices.Concat(
		record(colorType, native.Primitive{
			Signature: "red green blue [alpha]", Types: native.Types{aByte},
			Help: "A colour from parts between 0 and 255. An alpha below 255 lets what is behind show through.", Example: "255 128 0",
			Fn: func(_ *native.Context, a native.Args) (value.Value, error) {
				return colorType.New(wholeOf(a[0]), wholeOf(a[1]), wholeOf(a[2]), wholeOf(a.Or(3, value.Int(255)))), nil
			},
		}, "255", "128", "0", "255"),
		record(penType, native.Primitive{
			Signature: "color width style cap join", Types: native.Types{aColorOrPen, aByte, aPenStyle, aPenCap, aPenJoin},
			Help: "A pen, which takes the place of a colour in an outline or a line.", Example: `"red" 3 "dot" "round" "miter"`,
			Fn: func(_ *native.Context, a native.Args) (value.Value, error) {
				color := a[0]
				if name, isWord := wordIn(color); isWord {
					color = value.ImmutableString(name)
				} else if color.IsInstance(penType) {
					color = color.Fields()[0]
				}
				return penType.New(color, wholeOf(a[1]), symbolOf(a[2]), symbolOf(a[3]), symbolOf(a[4])), nil
			},
		}, `"red"`, "3", "dot", "round", "miter"),
		record(pulledPointType, native.Primitive{
			Signature: "lpull langle x y rpull rangle", Types: native.Types{aReal, anAngle, aReal, aReal, aReal, anAngle},
			Help: "A corner for polygon, with how hard and at what angle it bends the edges that arrive and leave.", Example: "1/2 20 10 30 1/3 45",
			Fn: func(_ *native.Context, a native.Args) (value.Value, error) {
				angle := func(pull, given value.Value) value.Value {
					if floatOf(pull) == 0 {
						return value.Int(0)
					}
					return angleOf(given).Value()
				}
				return pulledPointType.New(a[0], angle(a[0], a[1]), a[2], a[3], a[4], angle(a[4], a[5])), nil
			},
		}, "1/2", "20", "10", "30", "1/3", "45"),
	)
}

func wholeOf(v value.Value) value.Value { return value.Int(int(floatOf(v))) }

func symbolOf(v value.Value) value.Value {
	word, _ := wordIn(v)
	return value.Intern(word).Value()
}

// record declares a type's two constructors, its predicate and its accessors. The
// maker's Signature and Example lack the name, and fields has what that example holds.
func record(t *value.StructType, maker native.Primitive, fields ...string) (all []native.Primitive) {
	written := "#(struct:" + t.Name
	for _, field := range fields {
		written += " " + field
	}
	for _, name := range []string{"make-" + t.Name, t.Name} {
		all = append(all, native.Primitive{
			Signature: "(" + name + " " + maker.Signature + ")", Types: maker.Types, Help: maker.Help,
			Example: "(" + name + " " + maker.Example + ") => " + written + ")",
			Fn: func(c *native.Context, args native.Args) (value.Value, error) {
				if err := c.AllocateEach(int64(1+len(t.Fields)), value.Size); err != nil {
					return value.Void, err
				}
				return maker.Fn(c, args)
			},
		})
	}
	sample := "(make-" + t.Name + " " + maker.Example + ")"
	all = append(all, native.Primitive{
		Signature: "(" + t.Name + "? v)", Help: "Whether v was made by make-" + t.Name + ".",
		Example: "(" + t.Name + "? " + sample + ") => #t", Fn: recognizer(&native.Type{Test: t.Has}),
	})
	for i, field := range t.Fields {
		name := t.Name + "-" + field
		all = append(all, native.Primitive{
			Signature: "(" + name + " " + t.Name + ")", Help: "The " + field + " field of a " + t.Name + ".",
			Example: "(" + name + " " + sample + ") => " + fields[i],
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				if !t.Has(args[0]) {
					return value.Void, fault.WrongType(0, args[0], t.Name+"?", "a struct of type "+t.Name)
				}
				return args[0].Fields()[i], nil
			},
		})
	}
	return all
}
