package native

import "github.com/shido-scheme/shido/internal/data/value"

// A Binding is one parameter's value inside a parameterize, and leads to the
// others. A chain has each parameter once, however deep parameterize nests, and
// never changes.
type Binding struct {
	parameter *value.Parameter
	place     *value.Value // chains share it, since a program may set the parameter
	outer     *Binding
}

const bindingSize = 48

// Parameter gives the place that holds p's current value.
func (c *Context) Parameter(p *value.Parameter) *value.Value {
	const bindingsPerStep = 8
	for b, passed := c.Bindings, 1; b != nil && p.WasBound; b, passed = b.outer, passed+1 {
		if b.parameter == p {
			return b.place
		}
		if passed%bindingsPerStep == 0 {
			c.Owe(1)
		}
	}
	return &p.Default
}

// Bind gives a chain that is like another, but for p's value.
func (c *Context) Bind(chain *Binding, p *value.Parameter, v value.Value) *Binding {
	const bindingsPerStep = 32
	passed, old := int64(0), chain
	for ; p.WasBound && old != nil && old.parameter != p; old = old.outer {
		passed++
	}
	if p.WasBound && old != nil {
		rest := old.outer
		for ; chain != old; chain = chain.outer {
			rest = &Binding{chain.parameter, chain.place, rest}
		}
		chain = rest
	}
	p.WasBound = true
	c.Owe(passed / bindingsPerStep)
	c.Churn((passed + 1) * bindingSize)
	return &Binding{p, &v, chain}
}

// Weigh adds b and the bindings outside it to a census.
func (b *Binding) Weigh(census *value.Census) {
	for ; b != nil && value.FirstSight(census, b); b = b.outer {
		census.Add(bindingSize, *b.place, value.Of(b.parameter))
	}
}
