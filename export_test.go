package shido

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
)

func SessionOf(in *Interpreter) *engine.Session { return in.session }

func Inside(v Value) value.Value {
	inner, _ := v.open()
	return inner
}
