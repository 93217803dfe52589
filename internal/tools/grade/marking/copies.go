package marking

import (
	"context"

	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/grade/similar"
	"github.com/shido-scheme/shido/prelude"
)

// OwnSolution is the name in a pair of the sudoku functions that ,source prints.
const OwnSolution = "shido's own functions"

func sketchOf(programs ...*program) similar.Sketch {
	var forms []core.Node
	for _, p := range programs {
		for _, s := range p.steps {
			if s.handout == "" {
				forms = append(forms, s.node)
			}
		}
	}
	return similar.SketchOf(forms)
}

// Copies finds the submissions that are alike. The options must have asked for sketches.
func (m *Marker) Copies(ctx context.Context, results []*Result) []similar.Pair {
	var class []similar.Work
	for _, r := range results {
		class = append(class, similar.Work{Name: r.Name, Sketch: r.sketch})
	}
	// A file with faults still gives its sound forms, and one that can't be read has none.
	read := func(from origin) similar.Sketch {
		p, _ := m.compile(ctx, from)
		return sketchOf(p)
	}
	var starter similar.Sketch
	if name := m.rubric.Starter.Name; name != "" {
		starter = read(origin{files: m.teacher, path: m.locate(name)})
	}
	lesson := similar.Work{Name: OwnSolution, Sketch: read(origin{files: prelude.Files(), path: "sudoku.scm", space: referenceSpace})}
	return similar.Pairs(class, starter, lesson)
}
