package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// About what the expander's records weigh, in bytes.
const (
	scopeSize    = 256
	bindingSize  = 256 // with its share of a table's spare room
	rulePartSize = 240 // a node, and the pattern or template made from it
)

// Weigh adds all that the expander remembers to a memory census.
func (e *Expander) Weigh(c *value.Census) {
	e.top.Weigh(c)
	for _, scope := range e.insides {
		scope.Weigh(c)
	}
	for _, module := range e.modules {
		module.Weigh(c)
	}
	c.Add(bindingSize * len(e.noted))
	if e.stage != nil {
		c.Add(int(e.stage.Memory()))
	}
}

// Weigh adds the scope's names, macros and modules to a memory census.
func (s *Scope) Weigh(c *value.Census) {
	if s == nil || !value.FirstSight(c, s) {
		return
	}
	c.Add(scopeSize)
	for id, bound := range s.names {
		c.Add(bindingSize, id.Name.Value())
		if bound.syntax != nil && bound.syntax.rules != nil && !bound.global.Space.IsLibrary() {
			for _, r := range bound.syntax.rules.rules {
				r.weigh(c)
			}
		}
	}
	for _, submodule := range s.submodules {
		submodule.Weigh(c)
	}
	for _, step := range s.preparations {
		if step.form != nil {
			core.Weigh(c, step.form)
		}
	}
	s.above.Weigh(c)
	s.module.Weigh(c)
}

// Weigh adds the module's code and names to a memory census. The modules that
// it requires are weighed by whoever ran them.
func (m *Module) Weigh(c *value.Census) {
	if m == nil || !value.FirstSight(c, m) {
		return
	}
	c.Add(scopeSize + len(m.Space) + bindingSize*len(m.exports))
	for _, form := range m.Forms {
		core.Weigh(c, form)
	}
	m.scope.Weigh(c)
}

func (r *rule) weigh(c *value.Census) {
	if r != nil && r.template != nil {
		weighRulePart(c, r.written)
		weighRulePart(c, r.template.written)
	}
}

func weighRulePart(c *value.Census, node *syntax.Node) {
	if node == nil {
		return
	}
	c.Add(rulePartSize, value.Span(&node.Value, 1)...)
	if node.Span.InProgram() && value.FirstSight(c, node.Span.File) {
		c.Add(len(node.Span.File.Text))
	}
	for _, item := range node.Items {
		weighRulePart(c, item)
	}
	weighRulePart(c, node.Tail)
}
