package lsp

import (
	"context"
	"strings"

	"github.com/shido-scheme/shido/internal/read/tree"
)

// A symbol is a definition or a submodule, with those inside it.
type symbol struct {
	Name     string    `json:"name"`
	Detail   string    `json:"detail,omitempty"`
	Kind     int       `json:"kind"`
	Range    textRange `json:"range"`
	NameAt   textRange `json:"selectionRange"`
	Children []symbol  `json:"children,omitempty"`
}

// The protocol's kinds of symbol.
const (
	moduleSymbol   = 2
	functionSymbol = 12
	variableSymbol = 13
	structSymbol   = 23
	operatorSymbol = 25
)

// maxSymbolDepth keeps an answer within the nesting that readers of JSON take.
const maxSymbolDepth = 32

func documentSymbols(_ context.Context, q query) ([]symbol, error) {
	return symbolsIn(q.doc.syntax().Root, 0), nil
}

// symbolsIn goes by the text alone, so it also serves a language that shido lacks.
func symbolsIn(outer *tree.Node, depth int) []symbol {
	symbols := []symbol{}
	outer.Walk(func(form *tree.Node) bool {
		if form == outer || !form.IsList() {
			return form == outer && depth < maxSymbolDepth
		}
		defined := definedBy(form)
		if len(defined) == 1 && defined[0].Kind != operatorSymbol {
			defined[0].Children = symbolsIn(form, depth+1)
		}
		symbols = append(symbols, defined...)
		return len(defined) == 0
	})
	return symbols
}

func definedBy(form *tree.Node) (symbols []symbol) {
	head, header := form.Head(), form.Part(1)
	add := func(name *tree.Node, kind int, detail string) {
		if name.Word() != "" {
			symbols = append(symbols, symbol{Name: name.Text(), Detail: detail, Kind: kind, Range: rangeOf(form.Span), NameAt: rangeOf(name.Span)})
		}
	}
	name := header
	for name != nil && name.IsList() {
		name = name.Part(0)
	}
	switch {
	case name == nil:
	case head == "module" || head == "module+" || head == "module*":
		add(header, moduleSymbol, "")
	case !isDefinition(form) || !strings.Contains(head, "define") && head != "struct":
	case strings.HasSuffix(head, "-values"):
		for _, name := range header.Parts() {
			add(name, variableSymbol, "")
		}
	case strings.Contains(head, "-syntax"):
		add(name, operatorSymbol, "")
	case strings.HasSuffix(head, "struct") || strings.HasSuffix(head, "type"):
		add(name, structSymbol, "")
	case name != header:
		add(name, functionSymbol, oneLine(header.Text()))
	case usagesOfValue("", form.Part(2)) != nil:
		add(name, functionSymbol, "")
	default:
		add(name, variableSymbol, "")
	}
	return symbols
}

type symbolQuery struct {
	Query string `json:"query"`
}

// workspaceSymbols finds the top-level definitions whose names hold the query.
func (s *Server) workspaceSymbols(ctx context.Context, params symbolQuery) ([]object, error) {
	found := []object{}
	for _, file := range s.programs(ctx) {
		for _, defined := range symbolsIn(tree.Read(file).Root, maxSymbolDepth-1) {
			if strings.Contains(strings.ToLower(defined.Name), strings.ToLower(params.Query)) {
				found = append(found, object{"name": defined.Name, "kind": defined.Kind, "location": location{s.uriOf(file), defined.NameAt}})
			}
		}
	}
	return found, nil
}
