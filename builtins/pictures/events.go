package pictures

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

func events() []native.Primitive {
	aKey := eventType("a KEY-EVTS", `a key such as "a", " ", "\r" or "left"`, isKey)
	aMouseEvent := eventType("a MouseEvent", `"button-down", "button-up", "drag", "move", "enter" or "leave"`, isMouseEvent)
	same := func(_ *native.Context, a native.Args) (value.Value, error) {
		return value.Bool(a[0].Text() == a[1].Text()), nil
	}
	return []native.Primitive{
		{
			Signature: "(key-event? v)", Help: `Whether v is a string of one character, or names a key such as "left" or "escape".`,
			Example: `(map key-event? '("a" "left" "space")) => (#t #t #f)`, Fn: recognizer(aKey),
		},
		{Signature: "(key=? a b)", Types: native.Types{aKey}, Help: "Whether two keys are the same.", Example: `(key=? "up" "up") => #t`, Fn: same},
		{
			Signature: "(mouse-event? v)", Help: "Whether v is " + aMouseEvent.Noun + ".",
			Example: `(mouse-event? "drag") => #t`, Fn: recognizer(aMouseEvent),
		},
		{
			Signature: "(mouse=? a b)", Types: native.Types{aMouseEvent}, Help: "Whether two events of the mouse are the same.",
			Example: `(mouse=? "move" "drag") => #f`, Fn: same,
		},
		{
			Signature: "(pad-event? v)", Help: "Whether v is a key of the game pad: an arrow, w, a, s, d, space or a shift.",
			Example: `(pad-event? "w") => #t`, Fn: recognizer(eventType("", "", isPadKey)),
		},
		{Signature: "(pad=? a b)", Types: native.Types{aKey}, Help: "Whether two keys of the game pad are the same.", Example: `(pad=? "w" "up") => #f`, Fn: same},
	}
}

func eventType(contract, noun string, test func(name string) bool) *native.Type {
	return &native.Type{Contract: contract, Noun: noun, Test: func(v value.Value) bool {
		name, _ := wordIn(v)
		return aString.Has(v) && test(name)
	}}
}

func isKey(name string) bool {
	const named = " left right up down start cancel clear shift rshift control rcontrol menu pause capital prior next end home escape" +
		" select print execute snapshot insert help numpad-enter multiply add separator subtract decimal divide numlock scroll" +
		" wheel-up wheel-down wheel-left wheel-right "
	numbered := func(prefix string, first, last int) bool {
		n, _ := strconv.Atoi(strings.TrimPrefix(name, prefix))
		return name == prefix+strconv.Itoa(n) && first <= n && n <= last
	}
	return utf8.RuneCountInString(name) == 1 || !strings.Contains(name, " ") && strings.Contains(named, " "+name+" ") ||
		numbered("f", 1, 24) || numbered("numpad", 0, 9)
}

func isMouseEvent(name string) bool {
	return slices.Contains([]string{"button-down", "button-up", "drag", "move", "enter", "leave"}, name)
}

func isPadKey(name string) bool {
	return slices.Contains([]string{"left", "right", "up", "down", "w", "a", "s", "d", " ", "shift", "rshift"}, name)
}
