package engine

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// ExpandLast evaluates all but the last of some forms, and gives that one expanded, for a view to show.
func (s *Session) ExpandLast(forms []*syntax.Node) (core.Node, error) {
	if len(forms) == 0 {
		return nil, source.Errorf(source.Span{}, "there is no expression to show")
	}
	last := len(forms) - 1
	for _, form := range forms[:last] {
		if _, err := s.EvalForm(form); err != nil {
			return nil, err
		}
	}
	return s.Expand(s.scope, forms[last])
}
