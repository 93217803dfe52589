package brackets

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/token"
)

// explain puts a repair into words.
func explain(marks []mark, best repair) *source.Diagnostic {
	switch {
	case best.action == closeAfter:
		return missingCloser(marks, best)
	case best.action == openBefore:
		return missingOpener(marks, best)
	case marks[best.at].Kind == token.Open:
		return extraOpener(marks, best)
	}
	return extraCloser(marks, best)
}

func missingCloser(marks []mark, best repair) *source.Diagnostic {
	after, opener := marks[best.at], innermostOpeners(marks)[best.at]
	missing := fmt.Sprintf("a %c is", marks[opener].Closer())
	if best.count > 1 {
		missing = fmt.Sprintf("%d closing brackets are", best.count)
	}
	at := source.Span{File: after.File, Start: after.End, End: after.End}
	problem := source.Errorf(at, "%s missing in %s%s", missing, describeForm(marks), placeClause(marks, best))
	problem.Related = []source.Label{{Span: marks[0].Span, Text: "opens here"}}
	if best.sureOfPlace && best.count == 1 {
		problem.Hint = fmt.Sprintf("add a %c here, to close %s", marks[opener].Closer(), describeList(marks, opener))
		problem.Fix = source.Fix{at.Replace(string(marks[opener].Closer()))}
	}
	return problem
}

// placeClause says how sure the line of a missing bracket is.
func placeClause(marks []mark, best repair) string {
	subject := "it belongs"
	if best.count > 1 {
		subject = "they belong"
	}
	switch line := marks[best.at].Line(); {
	case marks[0].line == marks[len(marks)-1].line:
		return ""
	case best.sureOfLine:
		return fmt.Sprintf("; the indentation says that %s on line %d", subject, line)
	default:
		return fmt.Sprintf("; perhaps %s on line %d", subject, line)
	}
}

func missingOpener(marks []mark, best repair) *source.Diagnostic {
	closer := best.at
	for depth := marks[closer].nesting(); depth >= 0; depth += marks[closer].nesting() {
		closer++
	}
	bracket := openerOf(marks[closer].Token)
	problem := source.Errorf(marks[best.at].Span, "there is one closing bracket too many; a %c seems to be missing here", bracket)
	problem.Related = []source.Label{{Span: marks[closer].Span, Text: "it would close here"}}
	if best.sureOfPlace {
		problem.Hint = fmt.Sprintf("add a %c here", bracket)
		problem.Fix = source.Fix{problem.Span.Before(string(bracket))}
	}
	return problem
}

func extraOpener(marks []mark, best repair) *source.Diagnostic {
	opener := marks[best.at]
	problem := source.Errorf(opener.Span, "a bracket is never closed; this %c seems to be one too many", opener.Bracket())
	if best.sureOfPlace {
		problem.Hint, problem.Fix = "delete it, or add the bracket that closes it", source.Fix{opener.Replace("")}
	}
	return problem
}

func extraCloser(marks []mark, best repair) *source.Diagnostic {
	closer, opener := marks[best.at], -1
	if best.at > 0 {
		opener = innermostOpeners(marks)[best.at-1]
	}
	problem := Stray(closer.Token)
	problem.Span.End = marks[best.at+best.count-1].End
	switch {
	case opener >= 0:
		problem.Message = closesEarly(marks, best.at, opener)
		problem.Related = []source.Label{{Span: marks[opener].Span, Text: "opened here"}}
	case best.count > 1:
		problem.Message = fmt.Sprintf("these %d brackets have nothing to close", best.count)
	}
	if best.sureOfPlace && best.count == 1 {
		problem.Hint, problem.Fix = "delete this "+closer.Text(), source.Fix{closer.Replace("")}
	}
	return problem
}

// closesEarly words the fault of a closing bracket that comes before its list's end.
func closesEarly(marks []mark, closer, opener int) string {
	if marks[opener].Closer() != marks[closer].Bracket() {
		return fmt.Sprintf("this %s is one too many; the %c before it is still open", marks[closer].Text(), marks[opener].Bracket())
	}
	message := fmt.Sprintf("this %s closes %s early", marks[closer].Text(), describeList(marks, opener))
	first, last := 0, 0
	for _, m := range marks[closer+1:] {
		if m.startsLine && m.column <= marks[opener].column {
			break
		}
		if m.startsLine {
			last = m.Line()
			first = cmp.Or(first, last)
		}
	}
	switch {
	case first == 0 || !endsLine(marks, closer):
		return "there is one closing bracket too many; it seems that " + message
	case first == last:
		return fmt.Sprintf("%s, though line %d is indented inside it", message, first)
	case first+1 == last:
		return fmt.Sprintf("%s, though lines %d and %d are indented inside it", message, first, last)
	}
	return fmt.Sprintf("%s, though lines %d to %d are indented inside it", message, first, last)
}

// wrongBracket explains a closing bracket of the wrong kind, if that is the form's only fault.
func wrongBracket(marks []mark, offset int) *source.Diagnostic {
	at := slices.IndexFunc(marks, func(m mark) bool { return m.Start == offset })
	if at < 1 || innermostOpeners(marks)[at-1] < 0 {
		return nil
	}
	opener := marks[innermostOpeners(marks)[at-1]]
	var r reading
	if r.read(marks, math.MaxInt, edit{closeAfter, at - 1, 1}, edit{remove, at, 1}); !r.balanced {
		return nil
	}
	return Mismatch(opener.Token, marks[at].Token).WithHint("write %c here, or open with %c", opener.Closer(), openerOf(marks[at].Token)).
		WithFix(marks[at].Replace(string(opener.Closer())))
}

// Stray is the error for a closing bracket when none is open.
func Stray(closer token.Token) *source.Diagnostic {
	problem := source.Errorf(closer.Span, "this %s has nothing to close", closer.Text())
	problem.Cause = ErrUnbalanced
	return problem
}

// Mismatch is the error for a closing bracket of another kind than the opening one.
func Mismatch(opener, closer token.Token) *source.Diagnostic {
	problem := source.Errorf(closer.Span, "this %s closes a %c, which needs a %c", closer.Text(), opener.Bracket(), opener.Closer())
	problem.Related = []source.Label{{Span: opener.Span, Text: "opened here"}}
	problem.Cause = ErrUnbalanced
	return problem
}

// explainMove words the moving of a closing bracket, as two edits in order.
func explainMove(marks []mark, early, late edit) *source.Diagnostic {
	innermost := innermostOpeners(marks)
	at, lateLine := marks[early.at], marks[late.at].Line()
	if early.action == remove {
		opener := innermost[early.at-1]
		problem := source.Errorf(at.Span, "%s", closesEarly(marks, early.at, opener))
		if !endsLine(marks, early.at) {
			problem.Message = fmt.Sprintf("this %s closes %s early", at.Text(), describeList(marks, opener))
		}
		problem.Related = []source.Label{{Span: marks[opener].Span, Text: "opened here"}}
		problem.Details = []string{fmt.Sprintf("by the indentation, it belongs on line %d", lateLine)}
		return problem.WithHint("move it to the end of line %d", lateLine).WithFix(at.Replace(""), marks[late.at].After(at.Text()))
	}
	opener := innermost[early.at]
	problem := source.Errorf(source.Span{File: at.File, Start: at.End, End: at.End},
		"the indentation says that %s ends on line %d, but a %c is missing there",
		describeList(marks, opener), at.Line(), marks[opener].Closer())
	problem.Related = []source.Label{{Span: marks[opener].Span, Text: "opened here"}}
	problem.Details = []string{fmt.Sprintf("line %d has one too many", lateLine)}
	closer := string(marks[opener].Closer())
	return problem.WithHint("move a %s from line %d to here", closer, lateLine).WithFix(at.After(closer), marks[late.at].Replace(""))
}

func openerOf(closer token.Token) byte { return "([{"[strings.IndexByte(")]}", closer.Bracket())] }

// describeForm names a top-level form by what it defines, and says where it opens.
func describeForm(marks []mark) string {
	name := describeList(marks, 0)
	if len(marks) > 2 && strings.HasPrefix(marks[1].Text(), "define") {
		if i := slices.IndexFunc(marks[2:], func(m mark) bool { return m.Kind != token.Open }); i >= 0 && isName(marks[2+i]) {
			name = marks[2+i].Text()
		}
	}
	return fmt.Sprintf("%s, which opens on line %d", name, marks[0].Line())
}

// describeList names the list that opens at a mark, by its first item.
func describeList(marks []mark, opener int) string {
	if opener+1 == len(marks) || marks[opener].Kind != token.Open || !isName(marks[opener+1]) {
		return "the list"
	}
	if head := marks[opener+1]; !head.shape.IsForm() {
		return fmt.Sprintf("%c%s ...%c", marks[opener].Bracket(), head.Text(), marks[opener].Closer())
	}
	return "the " + marks[opener+1].Text()
}

// isName reports whether a mark is a name that is fit to go into a message.
func isName(m mark) bool {
	const longestName = 60
	return m.Kind == token.Word && m.shape != shape.Literal && m.End-m.Start <= longestName && !strings.Contains(m.Text(), "|")
}
