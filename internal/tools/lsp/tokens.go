package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// The legend. The types start with those of the kinds, in their order.
var (
	tokenTypes     = []string{"variable", "parameter", "function", "macro", "struct", "keyword", "comment", "string", "number"}
	tokenModifiers = []string{"declaration", "defaultLibrary"}
)

const (
	declaration = 1 << iota
	defaultLibrary
)

// semanticTokens colours names by their bindings, and the comments and literals that need a reader to find.
func (s *Server) semanticTokens(ctx context.Context, q query) (object, error) {
	ix, kinds := s.indexOf(ctx, q.doc), map[expand.Referent]kind{}
	p := painter{data: []int{}}
	q.doc.syntax().Root.Walk(func(node *tree.Node) bool {
		switch m, isName := ix.at(node.Start); {
		case node.IsComment():
			p.paint(node, "comment", 0)
		case node.Kind == token.String || node.Kind == token.Char:
			p.paint(node, "string", 0)
		case node.Kind == token.Word && isName:
			if _, known := kinds[m.Referent]; !known {
				d, _ := ix.describe(m.Referent)
				kinds[m.Referent] = d.kind
			}
			p.paintName(node, m, kinds[m.Referent], ix.isLibrarys(m.Referent))
		case node.Kind == token.Word && isNumber(node.Text()):
			p.paint(node, "number", 0)
		}
		return !node.IsComment()
	})
	return object{"data": p.data}, nil
}

// isNumber judges a long word by its start, which spares converting a huge integer.
func isNumber(word string) bool {
	_, ok := number.Parse(word[:min(len(word), 64)], 10)
	return ok
}

// A painter writes tokens in the order of the text, each relative to the one before.
type painter struct {
	data   []int
	offset int // of the last token
}

func (p *painter) paintName(node *tree.Node, m expand.Mention, of kind, isLibrarys bool) {
	switch {
	case isLibrarys && of == macro:
		p.paint(node, "keyword", 0)
	case isLibrarys:
		p.paint(node, tokenTypes[of], defaultLibrary)
	case m.Role == expand.Binds:
		p.paint(node, tokenTypes[of], declaration)
	default:
		p.paint(node, tokenTypes[of], 0)
	}
}

// paint gives each line of a node its own token, as not every editor takes longer ones.
func (p *painter) paint(node *tree.Node, tokenType string, modifiers int) {
	start := node.Start
	for line := range strings.SplitSeq(node.Text(), "\n") {
		if between := node.File.Text[p.offset:start]; line != "" {
			column := units(between[strings.LastIndexByte(between, '\n')+1:])
			p.data = append(p.data, strings.Count(between, "\n"), column, units(line), slices.Index(tokenTypes, tokenType), modifiers)
			p.offset = start
		}
		start += len(line) + 1
	}
}
