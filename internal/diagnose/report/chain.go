package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

const (
	maxChainLines = 10
	maxCallLength = 80 // bytes of a call, after which its other arguments are left out
)

// chainOf lists the calls of the user's procedures, innermost first. Each
// procedure is shown once, and its other calls are only counted.
func chainOf(frames []inspect.Frame, here *source.File) (lines []string) {
	shown := map[*core.Lambda]bool{}
	var folded fold
	for i, frame := range frames {
		folded.calls += frame.Skipped
		switch {
		case !isUsers(frame):
		case shown[frame.Lambda] || len(lines) >= maxChainLines:
			folded.add(frame, callerOf(frames, i, here))
		default:
			shown[frame.Lambda] = true
			lines = append(lines, folded.lines()...)
			lines = append(lines, frameLine(frame, callerOf(frames, i, here)))
			folded = fold{}
		}
	}
	return append(lines, folded.lines()...)
}

// isUsers reports whether a frame is a call of a procedure that the user knows
// of, unlike the loop inside a for.
func isUsers(frame inspect.Frame) bool {
	lambda := frame.Lambda
	if lambda == nil || !lambda.Span.InProgram() {
		return false
	}
	name := lambda.Name.String()
	return !lambda.Generated || name != "" && slices.Contains(strings.FieldsFunc(headerOf(lambda).Text(), isDelimiter), name)
}

func isDelimiter(r rune) bool { return strings.ContainsRune(" \t()[]", r) }

func frameLine(frame inspect.Frame, caller string) string {
	line := "in " + callText(frame)
	if frame.Calls > 1 {
		outer := fold{calls: frame.Calls - 1, names: []string{procedureName(frame.Lambda)}, caller: caller}
		return line + ", " + outer.lines()[0]
	}
	if caller != "" {
		return line + ", " + caller
	}
	return line
}

// callerOf says where the user's code made the call of frame i, or gives "".
func callerOf(frames []inspect.Frame, i int, here *source.File) string {
	for _, outer := range frames[i+1:] {
		if outer.Skipped > 0 {
			break
		}
		if !inProgram(outer) {
			continue
		}
		line := phrase.Line(outer.Node.Place().Span, here)
		if callee := globalCalledBy(outer.Node); callee != "" && callee != frames[i].Lambda.Name.String() {
			return "called through " + callee + " at " + line // map, say, or a procedure that ended in a tail call
		}
		return "called at " + line
	}
	return ""
}

func globalCalledBy(node core.Node) string {
	if call, ok := node.(*core.Call); ok && isWritten(call) {
		if callee, ok := call.Procedure.(*core.GlobalRef); ok {
			return callee.Global.Name.String()
		}
	}
	return ""
}

// callText writes a call with its arguments' values, as one would type it.
func callText(frame inspect.Frame) string {
	lambda, text := frame.Lambda, "("+procedureName(frame.Lambda)
	add := func(word string) bool {
		if len(text) > maxCallLength {
			word = "..."
		}
		if !strings.HasSuffix(text, " ...") {
			text += " " + word
		}
		return word != "..."
	}
	for i, param := range lambda.Params {
		switch {
		case frame.Args[i].IsAbsent():
		case param.IsKeyword():
			add("#:" + param.Keyword.String() + " " + phrase.In(frame.Node.Place().Span).Expression(frame.Args[i]))
		default:
			add(phrase.In(frame.Node.Place().Span).Expression(frame.Args[i]))
		}
	}
	if lambda.Rest != nil {
		rest := frame.Args[len(lambda.Params)]
		for rest.IsPair() && add(phrase.In(frame.Node.Place().Span).Expression(rest.Pair().Car)) {
			rest = rest.Pair().Cdr
		}
	}
	return text + ")"
}

func procedureName(lambda *core.Lambda) string {
	if name := lambda.Name.String(); name != "" {
		return name
	}
	var params []string
	for _, param := range lambda.Params {
		params = append(params, param.Var.Name.String())
	}
	switch {
	case lambda.Rest != nil && len(params) == 0:
		return "(lambda " + lambda.Rest.Name.String() + " ...)"
	case lambda.Rest != nil:
		params = append(params, ".", lambda.Rest.Name.String())
	}
	return "(lambda (" + strings.Join(params, " ") + ") ...)"
}

// A fold counts calls that get no line of their own.
type fold struct {
	calls  int64
	names  []string
	caller string // of the outermost
}

const maxFoldNames = 4

func (f *fold) add(frame inspect.Frame, caller string) {
	f.calls, f.caller = f.calls+frame.Calls, caller
	name := procedureName(frame.Lambda)
	if len(f.names) == maxFoldNames && !slices.Contains(f.names, name) {
		name = "others"
	}
	if len(f.names) <= maxFoldNames && !slices.Contains(f.names, name) {
		f.names = append(f.names, name)
	}
}

func (f *fold) lines() []string {
	if f.calls == 0 {
		return nil
	}
	line := "in " + english.CountOrNo(f.calls, "more call")
	if len(f.names) > 0 {
		line += " of " + english.Series(f.names, "and")
	}
	switch {
	case f.caller != "" && f.calls > 1:
		line += ", the first " + f.caller
	case f.caller != "":
		line += ", " + f.caller
	}
	return []string{line}
}

// describeRunaway names the procedures that reached the limit of depth.
func (s *scene) describeRunaway(d *source.Diagnostic) {
	var deepest inspect.Frame
	var depth int64
	var repeated fold
	seen := map[*core.Lambda]bool{}
	for _, frame := range s.Frames {
		if frame.Lambda != nil {
			depth += frame.Calls
		}
		if depth += frame.Skipped; !isUsers(frame) {
			continue
		}
		if frame.Calls > deepest.Calls {
			deepest = frame
		}
		if seen[frame.Lambda] {
			repeated.add(frame, "")
		}
		seen[frame.Lambda] = true
	}
	switch {
	case deepest.Calls > max(depth/2, 1):
		d.Span = deepest.Node.Place().Span
		d.Message = fmt.Sprintf("recursion is too deep: %s called itself %s deep", procedureName(deepest.Lambda), english.Number(deepest.Calls-1))
		if names := unchanged(deepest); len(names) > 0 {
			d.Message += ", and " + english.Series(names, "and") + " never changed"
		}
		_ = hint.Advise(d, &hint.Mistake{Kind: hint.Runaway, Program: s.code(), Frame: deepest})
	case len(repeated.names) == 1:
		d.Message += ", and " + repeated.names[0] + " keeps calling itself"
	case len(repeated.names) > 1:
		d.Message = fmt.Sprintf("recursion is too deep: %s called each other %s deep", english.Series(repeated.names, "and"), english.Number(depth-1))
	}
}

// unchanged names the parameters that were the same in every call, if that
// matters: one that is only handed down, while another shrinks, is as it should be.
func unchanged(frame inspect.Frame) (names []string) {
	tested := hint.TestedParameters(frame.Lambda)
	for i, param := range frame.Lambda.Params {
		matters := len(tested) == 0 || slices.Contains(tested, param.Var)
		if matters && !frame.Unchanged[i] {
			return nil
		}
		if matters {
			names = append(names, param.Var.Name.String())
		}
	}
	return names
}
