package expand

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// Include gives the forms of the file at a path, which is written as a string.
func (u *Use) Include(path *syntax.Node, foldCase bool) (syntax.Nodes, error) {
	if !path.IsString() {
		return nil, u.Expected(path, "a file's name in double quotes")
	}
	file, err := u.x.readFile(path)
	if err != nil || len(file.Forms) == 0 {
		return nil, err
	}
	chain := u.x.included[path.Span.File]
	if start := slices.Index(chain, file.Space); start >= 0 {
		return nil, source.Errorf(path.Span, "these files include each other in a cycle: %s", cycleOf(chain[start:]))
	}
	put(&u.x.included, file.Forms[0].Span.File, slices.Concat(chain, []core.Space{file.Space}))
	for _, form := range file.Forms {
		u.x.allow(form)
		if foldCase {
			foldNames(form)
		}
	}
	return file.Forms, nil
}

func foldNames(form *syntax.Node) {
	if form.IsIdentifier() {
		form.Value = value.Intern(strings.ToLower(form.Name())).Value()
	}
	for _, item := range form.Items {
		foldNames(item)
	}
	if form.Tail != nil {
		foldNames(form.Tail)
	}
}
