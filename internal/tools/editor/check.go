package editor

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// A checking asks for a site's checks to be run on a program.
type checking struct {
	Program program        `json:"program"`
	Checks  marking.Public `json:"checks"`
}

type checked struct {
	ending
	Remarks   string    `json:"remarks"`
	Questions []verdict `json:"questions"`
}

// A verdict has no points, since hidden checks would change them.
type verdict struct {
	Name     string `json:"name"`
	Passed   bool   `json:"passed"`
	Feedback string `json:"feedback"`
}

func (c *Conversation) check(ctx context.Context, request checking) checked {
	marker, rubric, err := request.Checks.Open(ctx, marking.Options{})
	var result *marking.Result
	if err == nil {
		result = marker.Mark(ctx, submission.Owner{}, c.workOf(request.Program))
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return checked{ending: c.end(&source.Diagnostic{Message: report.Explain(err, nil).Message, Cause: err})}
	}
	reply := checked{Remarks: term.SafeLines(strings.Join(slices.Concat(result.Problems, result.Remarks), "\n"))}
	for i, mark := range result.Marks {
		if q := rubric.Questions[i]; !q.ByHand {
			passed := !result.Empty && len(mark.Failed)+len(mark.Broken) == 0
			reply.Questions = append(reply.Questions, verdict{q.Name, passed, term.SafeLines(mark.Feedback)})
		}
	}
	return reply
}

// workOf takes the program's folder, less its subfolders, as a student would hand it in.
func (c *Conversation) workOf(p program) *submission.Work {
	folder, handedIn := path.Dir("/"+p.Main), map[string][]byte{}
	system := files.Overlay(c.files, p.Texts)
	names := slices.Collect(maps.Keys(p.Texts))
	entries, _ := system.ReadDir(folder) // a file that is missing is reported where it is needed
	for _, entry := range entries {
		names = append(names, path.Join(folder, entry.Name()))
	}
	for _, name := range names {
		if name = path.Join("/", name); path.Dir(name) != folder {
			continue
		}
		if file, err := system.Open(name); err == nil {
			handedIn[path.Base(name)], _ = io.ReadAll(file)
			file.Close()
		}
	}
	return submission.OfFiles(handedIn, path.Base(p.Main))
}
