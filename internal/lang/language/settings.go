package language

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/parser"
)

// The places in DrRacket's htdp-settings of those that matter here.
const (
	printingStyle   = 1
	showsSharing    = 3
	booleansAsNames = 8
)

// WithSettings reads the list that ends DrRacket's three-line header, if a file's body starts with it.
// It gives the language as the student set it up, a require for each teachpack, and what is left to read.
func (l *Language) WithSettings(body source.Span) (_ *Language, requires syntax.Nodes, rest source.Span) {
	scanner := token.NewScanner(body)
	if body.Start == 0 || scanner.Next().Kind != token.Open || scanner.Next().Kind != token.Open || scanner.Next().Text() != "modname" {
		return l, nil, body
	}
	header, err := parser.New(body, parser.Options{}).Next()
	if err != nil {
		return l, nil, body // and the fault is met again
	}
	chosen := *l
	for _, entry := range header.Items {
		if entry.Head() == nil || len(entry.Items) != 2 {
			continue
		}
		switch setting := entry.Items[1]; entry.Head().Name() {
		case "read-case-sensitive":
			chosen.Read.FoldCase = setting.Kind == syntax.Atom && setting.Value == value.False
		case "teachpacks":
			for _, path := range setting.Items {
				require := &syntax.Node{Span: path.Span, Value: value.Intern("require").Value()}
				requires = append(requires, &syntax.Node{Kind: syntax.List, Span: path.Span, Items: syntax.Nodes{require, path}})
			}
		case "htdp-settings":
			chosen.printAs(setting.Items)
		}
	}
	body.Start = header.Span.End
	return &chosen, requires, body
}

func (l *Language) printAs(settings syntax.Nodes) {
	if len(settings) <= showsSharing {
		return
	}
	isOn := func(i int) bool { return i < len(settings) && settings[i].Value == value.True }
	l.Style.Sharing, l.Style.Names = isOn(showsSharing), isOn(booleansAsNames)
	switch settings[printingStyle].Name() {
	case "write":
		l.Style.Expressions, l.Style.Constructors = false, false
	case "quasiquote":
		l.Style.Quasiquotes = true
	}
}
