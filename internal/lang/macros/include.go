package macros

import (
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var includeMacros = []expand.Macro{
	{
		Name: "include", Usage: `(include "file" ...)`,
		Help:    "Stands for the forms in the files, which are looked for beside this one.",
		Example: `(begin (display-to-file "(* 6 7)" "answer.scm") (eval '(include "answer.scm"))) => 42`,
		Expand:  expandInclude,
	},
	{
		Name: "include-ci", Usage: `(include-ci "file" ...)`,
		Help:    "Like include, reading names in lower case.",
		Example: `(begin (display-to-file "(MAX 1 2)" "old.scm") (eval '(include-ci "old.scm"))) => 2`,
		Expand:  expandInclude,
	},
}

func expandInclude(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	var all syntax.Nodes
	for _, path := range u.Args {
		forms, err := u.Include(path, formName(u) == "include-ci")
		if err != nil {
			return nil, err
		}
		all = append(all, forms...)
	}
	return call(u, "begin", all...), nil
}
