package core

import "github.com/shido-scheme/shido/internal/data/value"

// IsKeyword reports whether the parameter is passed by keyword.
func (p Param) IsKeyword() bool { return p.Keyword != value.Symbol{} }

// IsKeyword reports whether argument i is passed by keyword.
func (c *Call) IsKeyword(i int) bool { return c.Keywords != nil && c.Keywords[i] != value.Symbol{} }

// Arity gives the arguments that the procedure takes.
func (l *Lambda) Arity() value.Arity {
	var arity value.Arity
	for _, param := range l.Params {
		if param.IsKeyword() {
			arity.Keywords = append(arity.Keywords, value.KeywordParameter{Name: param.Keyword, Required: param.Default == nil})
			continue
		}
		arity.Names = append(arity.Names, param.Var.Name.String())
		if arity.Max++; param.Default == nil {
			arity.Min++
		}
	}
	if l.Rest != nil {
		arity.Names = append(arity.Names, l.Rest.Name.String())
		arity.Max = value.Many
	}
	return arity
}
