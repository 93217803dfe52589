package lsp

import (
	"cmp"
	"context"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// describeWord describes a name in the text. One that the expander never
// reached, such as else or a name in a faulty form, is looked up by its spelling.
func (ix *index) describeWord(word *tree.Node) (d description, found bool) {
	if word.Word() == "" {
		return d, false
	}
	if m, found := ix.at(word.Start); found {
		return ix.describe(m.Referent)
	}
	if isData(word) {
		return d, false
	}
	if near, found := ix.before(word.Start); found {
		if referent, bound := near.InScope()[word.Text()]; bound {
			return ix.describe(referent)
		}
	}
	return ix.describe(expand.Referent{Global: core.Global{Space: core.Library, Name: value.Intern(word.Text())}})
}

// isData reports whether a node is quoted or commented out.
func isData(node *tree.Node) bool {
	for ; node != nil; node = node.Parent {
		if node.Kind == token.Prefix || node.IsComment() {
			return !strings.HasPrefix(node.Text(), ",")
		}
	}
	return false
}

func (s *Server) hover(ctx context.Context, q query) (object, error) {
	word := q.doc.syntax().At(q.at.Start)
	d, found := s.indexOf(ctx, q.doc).describeWord(word)
	if !found {
		return nil, nil
	}
	return object{"contents": s.markup(cmp.Or(strings.Join(d.usages, "\n"), d.code), d), "range": rangeOf(word.Span)}, nil
}

// markup writes a description under a heading, which is code and may be empty.
func (s *Server) markup(heading string, d description) markup {
	kind, code, prose := "plaintext", strings.TrimSpace, strings.TrimSpace
	if s.markdown {
		kind, code, prose = "markdown", fenced, escaped
	}
	var parts []string
	add := func(text, lead string, style func(string) string) {
		if text != "" {
			parts = append(parts, style(lead+text))
		}
	}
	add(heading, "", code)
	add(d.help, "", prose)
	add(d.example, "", code)
	add(d.library, "Library: ", prose)
	return markup{kind, strings.Join(parts, "\n\n")}
}

func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "scheme\n" + code + "\n" + fence
}

// escaped keeps a comment from being read as Markdown, or as the HTML inside it.
func escaped(prose string) string {
	var text strings.Builder
	for _, char := range prose {
		switch {
		case char == '\n':
			text.WriteString("  ")
		case strings.ContainsRune("\\`*_[]<#&~|", char):
			text.WriteByte('\\')
		}
		text.WriteRune(char)
	}
	return text.String()
}

type signature struct {
	Label         string           `json:"label"`
	Documentation markup           `json:"documentation"`
	Parameters    []parameterLabel `json:"parameters"`
	Active        int              `json:"activeParameter"`
}

type parameterLabel struct {
	Label [2]int `json:"label"` // from and to, in the signature's label
}

// signatureHelp shows the innermost call around the cursor of which something is known.
func (s *Server) signatureHelp(ctx context.Context, q query) (object, error) {
	ix := s.indexOf(ctx, q.doc)
	for call := q.doc.syntax().At(q.at.Start); call != nil; call = call.Parent {
		if call.Head() == "" || q.at.Start <= call.Part(0).End {
			continue
		}
		d, _ := ix.describeWord(call.Part(0))
		if len(d.usages) == 0 {
			continue
		}
		var signatures []signature
		fitting := -1
		for i, usage := range d.usages {
			next := signatureOf(usage, call, q.at.Start)
			if next.Documentation = s.markup("", description{help: d.help}); fitting < 0 && next.Active < len(next.Parameters) {
				fitting = i
			}
			signatures = append(signatures, next)
		}
		fitting = max(fitting, 0)
		return object{"signatures": signatures, "activeSignature": fitting, "activeParameter": signatures[fitting].Active}, nil
	}
	return nil, nil
}

// signatureOf finds the parameters in a usage, and the one for the argument at the cursor.
func signatureOf(usage string, call *tree.Node, cursor int) signature {
	argument, keyword := argumentAt(call, cursor)
	made := signature{Label: usage, Parameters: []parameterLabel{}, Active: -1}
	positional, rest, lead := 0, -1, (*tree.Node)(nil)
	for i, part := range tree.Read(&source.File{Text: usage}).Root.Part(0).Parts() {
		switch this := len(made.Parameters); {
		case i == 0:
		case part.Kind == token.Keyword:
			lead = part
		case part.Kind == token.Dot:
			rest = this
		case strings.HasPrefix(part.Word(), "..."):
			rest = this - 1
		default:
			first := cmp.Or(lead, part.Part(0), part)
			if first.Kind != token.Keyword {
				if keyword == "" && positional == argument && rest < 0 {
					made.Active = this
				}
				positional++
			} else if first.Text() == keyword {
				made.Active = this
			}
			made.Parameters = append(made.Parameters, parameterLabel{[2]int{units(usage[:cmp.Or(lead, part).Start]), units(usage[:part.End])}})
			lead = nil
		}
	}
	if made.Active < 0 {
		if made.Active = rest; rest < 0 || keyword != "" {
			made.Active = len(made.Parameters)
		}
	}
	return made
}

// argumentAt counts the positional arguments before the cursor, and gives the keyword that waits for its value, if any.
func argumentAt(call *tree.Node, cursor int) (before int, keyword string) {
	for i, part := range call.Parts() {
		switch {
		case i == 0:
		case part.End >= cursor || part.IsList() && !part.Closed:
			return before, keyword
		case part.Kind == token.Keyword:
			keyword = part.Text()
		case keyword != "":
			keyword = ""
		default:
			before++
		}
	}
	return before, keyword
}
