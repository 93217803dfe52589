package expand

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// passKeywordsOn rewrites a call such as (apply f list #:key v), whose keywords
// are meant for f. The arguments are named first, to keep their order of evaluation.
func passKeywordsOn(name string, call *core.Call) core.Node {
	switch name {
	case "apply":
	case "curry", "curryr":
		name = "%" + name + "-begun" // the keywords count as the first batch of arguments
	default:
		return call
	}
	at := call.At
	var bindings []core.Binding
	var positional, keywordValues []core.Node
	var keywords value.ListBuilder
	for i, arg := range call.Args {
		variable := temporary(at, "argument")
		bindings = append(bindings, core.Binding{At: at, Vars: []*core.Var{variable}, Init: arg})
		reference := &core.LocalRef{At: at, Var: variable}
		if !call.IsKeyword(i) {
			positional = append(positional, reference)
			continue
		}
		keywords.Add(call.Keywords[i].Keyword())
		keywordValues = append(keywordValues, reference)
	}
	if len(positional) == 0 {
		return call // which fails, as it should
	}
	positional[0] = libraryCall(at, "%with-keywords", positional[0], &core.Const{At: at, Value: keywords.List()}, libraryCall(at, "list", keywordValues...))
	return &core.Let{At: at, Bindings: bindings, Body: libraryCall(at, name, positional...)}
}
