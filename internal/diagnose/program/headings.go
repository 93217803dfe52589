package program

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// Parameters guesses those of a wished-for function from the way that it is called
// or passed. It reports false if no use shows that it is a function.
func (p *Program) Parameters(w Wish) (parameters []string, isFunction bool) {
	for _, use := range w.Uses {
		if call, ok := use.Outer().Node().(*core.Call); ok && call.Procedure == use.Node() && !call.Generated {
			return p.parametersFor(w, call), true
		}
	}
	for _, use := range w.Uses {
		if parameters := parametersIfPassed(use.Node().Place().Span, p.FormAt(use.Node().Place().Span)); parameters != nil {
			return parameters, true
		}
	}
	return nil, false
}

func (p *Program) parametersFor(w Wish, call *core.Call) []string {
	names := make([]string, len(call.Args))
	for i, arg := range call.Args {
		if names[i] = p.nameFor(arg); call.Keywords != nil && call.Keywords[i] != (value.Symbol{}) {
			names[i] = call.Keywords[i].String()
		}
	}
	names = toldApart(names, w.Name.String())
	for i, keyword := range call.Keywords {
		if keyword != (value.Symbol{}) {
			names[i] = "#:" + keyword.String() + " " + names[i]
		}
	}
	return names
}

// nameFor chooses a name for the parameter that takes an argument.
func (p *Program) nameFor(arg core.Node) string {
	if ref, ok := arg.(*core.LocalRef); ok && !ref.Generated {
		return ref.Span.Text()
	}
	if name, args := p.LibraryCall(arg); len(args) == 1 && slices.Contains([]string{"rest", "cdr", "add1", "sub1"}, name) {
		return p.nameFor(args[0])
	}
	switch kinds := p.Gives(arg); {
	case kinds.Within(Number):
		return "n"
	case kinds.Within(List):
		return "items"
	case kinds.Within(String):
		return "text"
	case kinds.Within(Procedure):
		return "f"
	}
	return "x"
}

// toldApart numbers the names that come more than once.
func toldApart(names []string, function string) []string {
	counts, numbers := map[string]int{function: 1}, map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	for i, name := range names {
		for counts[name] > 1 && counts[names[i]] > 0 {
			numbers[name]++
			names[i] = fmt.Sprint(name, numbers[name])
		}
		counts[names[i]] = cmp.Or(counts[names[i]], 1)
	}
	return names
}

// parametersIfPassed gives those of a function that stands where one of the usual callers wants one.
func parametersIfPassed(name, form source.Span) []string {
	if !form.Known() {
		return nil
	}
	call := tree.Read(&source.File{Text: form.Text()}).At(name.Start - form.Start).Parent
	isPart := func(i int) bool { return call.Part(i) != nil && call.Part(i).Start == name.Start-form.Start }
	eachList := func(from int) (items []string) {
		for call.Part(from+len(items)) != nil {
			items = append(items, "item")
		}
		return toldApart(items, "")
	}
	switch head := call.Head(); {
	case isPart(1) && slices.Contains(strings.Fields("map for-each andmap ormap append-map filter filter-not filter-map count findf argmin argmax vector-map"), head):
		return eachList(2)
	case isPart(1) && (head == "foldl" || head == "foldr"):
		return append(eachList(3), "result")
	case isPart(1) && slices.Contains(strings.Fields("on-tick to-draw on-draw stop-when"), head):
		return []string{"world"}
	case isPart(1) && (head == "on-key" || head == "on-release"):
		return []string{"world", "key"}
	case isPart(1) && head == "on-mouse":
		return []string{"world", "x", "y", "event"}
	case isPart(2) && head == "sort":
		return []string{"a", "b"}
	case isPart(2) && (head == "build-list" || head == "build-vector"):
		return []string{"index"}
	}
	return nil
}
