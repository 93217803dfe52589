package port

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// style holds the printer's parameters. Each is made when a program first
// names it; until then the language's Style decides.
type style struct{ asExpression, mutableBraces, graph *value.Parameter }

func (s *style) Weigh(census *value.Census) { census.Add(3 * portSize) }

func switchParameter(place **value.Parameter, name string, initial bool) *value.Parameter {
	if *place == nil {
		*place = guardedParameter(name, native.Any, value.Bool(initial), func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(args[0].IsTrue()), nil
		})
	}
	return *place
}

// AsExpressionParameter gives print-as-expression.
func AsExpressionParameter(c *native.Context) *value.Parameter {
	return switchParameter(&native.State[style](c).asExpression, "print-as-expression", c.Style.Expressions)
}

// MutableBracesParameter gives print-mpair-curly-braces.
func MutableBracesParameter(c *native.Context) *value.Parameter {
	return switchParameter(&native.State[style](c).mutableBraces, "print-mpair-curly-braces", true)
}

// GraphParameter gives print-graph.
func GraphParameter(c *native.Context) *value.Parameter {
	return switchParameter(&native.State[style](c).graph, "print-graph", false)
}

// PrintOptions gives the printer the interpreter's style and meter.
func PrintOptions(c *native.Context, mode printer.Mode) printer.Options {
	options := printer.Options{Mode: mode, Style: c.Style, Meter: &c.Meter}
	if c.Style.Places {
		options.Files = c.Files
	}
	s := native.State[style](c)
	if s.asExpression != nil {
		options.Style.Expressions = c.Parameter(s.asExpression).IsTrue()
	}
	options.RoundMutablePairs = s.mutableBraces != nil && !c.Parameter(s.mutableBraces).IsTrue()
	options.LabelShared = s.graph != nil && c.Parameter(s.graph).IsTrue()
	return options
}
