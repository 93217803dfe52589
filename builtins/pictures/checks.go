package pictures

import (
	"cmp"
	"strconv"

	"github.com/agnivade/levenshtein"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// family makes the primitives check their own types, since Racket's teachpacks
// word that error in their own way, and check-error compares the words.
// The last type stands for all further arguments.
func family(title string, effects native.Effects, primitives []native.Primitive) native.Family {
	for i := range primitives {
		types, body := primitives[i].Types, primitives[i].Fn
		if len(types) == 0 {
			continue
		}
		primitives[i].Types = nil
		primitives[i].Fn = func(c *native.Context, args native.Args) (value.Value, error) {
			for i, arg := range args {
				if t := types[min(i, len(types)-1)]; args.Has(i) && !t.Has(arg) {
					return value.Void, mismatch(c, t, args, i)
				}
			}
			return body(c, args)
		}
	}
	return native.Family{Title: title, Effects: effects, Primitives: primitives}
}

func mismatch(c *native.Context, t *native.Type, args native.Args, i int) *fault.Error {
	e := fault.Violation("expects %s as %s argument, given %s", t.Contract, position(i), shown(c, args[i]))
	e.Mismatch = &fault.Mismatch{Index: i, Noun: cmp.Or(t.Noun, t.Contract), Given: args[i]}
	if name, isWord := wordIn(args[i]); isWord && (t == aColor || t == aColorOrPen) {
		return e.Plainly("there is no colour called ~v%s", nearestColor(name)).Blaming(i, args[i])
	}
	return e
}

func position(i int) string {
	if words := [...]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}; i < len(words) {
		return words[i]
	}
	return english.Ordinal(i + 1)
}

func shown(c *native.Context, v value.Value) string {
	options := port.PrintOptions(c, printer.Print)
	options.MaxLength = printer.DefaultMaxLength
	return printer.Sprint(v, options)
}

func nearestColor(name string) string {
	best, fewestEdits := "", 3
	for _, candidate := range image.ColorNames() {
		if edits := levenshtein.ComputeDistance(name, candidate); edits < fewestEdits {
			best, fewestEdits = "; did you mean "+strconv.Quote(candidate)+"?", edits
		}
	}
	return best
}

// drawing makes a primitive's body from a function that makes a picture.
func drawing(draw func(c *native.Context, args native.Args) (*image.Picture, error)) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		picture, err := draw(c, args)
		if err != nil {
			return value.Void, err
		}
		return picture.Value(), c.AllocateEach(int64(len(args)), image.Size/2)
	}
}

// plain is drawing for a function that cannot fail.
func plain(draw func(args native.Args) *image.Picture) native.Func {
	return drawing(func(_ *native.Context, args native.Args) (*image.Picture, error) { return draw(args), nil })
}

// painted is drawing for a shape whose last two arguments are a mode and a colour or pen.
func painted(draw func(c *native.Context, args native.Args, paint image.Paint) (*image.Picture, error)) native.Func {
	return drawing(func(c *native.Context, args native.Args) (*image.Picture, error) {
		last := len(args) - 1
		mode := args[last-1]
		if word, _ := wordIn(mode); word == "outline" {
			return draw(c, args, outlineOf(args[last]))
		}
		if !aColor.Has(args[last]) {
			return nil, mismatch(c, aColor, args, last).Plainly("a pen draws only outlines; a solid shape needs a colour")
		}
		fill := colorOf(args[last])
		if mode.IsNumber() {
			fill = image.Faded(fill, uint8(floatOf(mode)))
		}
		return draw(c, args, image.Paint{Color: fill})
	})
}

// shape is painted for a function that cannot fail.
func shape(draw func(args native.Args, paint image.Paint) *image.Picture) native.Func {
	return painted(func(_ *native.Context, args native.Args, paint image.Paint) (*image.Picture, error) {
		return draw(args, paint), nil
	})
}

func recognizer(t *native.Type) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) { return value.Bool(t.Has(args[0])), nil }
}
