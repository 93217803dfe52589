package expand

import (
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// probed puts a call of the form's probe before its node, if probes were asked for.
// A lambda and the name that a call starts with stay bare, since the compiler looks for them.
func (x *expansion) probed(form *syntax.Node, node core.Node) core.Node {
	if x.Options.Probe == nil || x.phase > 0 || !form.Span.InProgram() || x.within != nil && x.within.Head() == form {
		return node
	}
	switch node.(type) {
	case *core.Lambda, *core.CaseLambda, *core.Bad:
		return node
	}
	at := madeUp(form)
	probe := &core.Call{At: at, Procedure: &core.Const{At: at, Value: x.Options.Probe(form.Span)}}
	return &core.Begin{At: node.Place(), Forms: []core.Node{probe, node}}
}
