package main

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/byhand"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
	"github.com/shido-scheme/shido/lexer"
)

// readMarks takes a file that is not there yet for an empty one.
func (g *grading) readMarks() (text string, marks *byhand.Marks, err error) {
	data, err := readSmall(g.handPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", nil, cannotOpen(g.handPath, err)
	}
	file, err := lexer.Decode(g.handPath, data)
	if err != nil {
		return "", nil, g.asWrongUsage(err)
	}
	if file.Objects != nil {
		return "", nil, cannot("add to", g.handPath, errors.New("it is in DrRacket's own format: save it as text"))
	}
	marks, err = byhand.Parse(file, g.assignment.Rubric)
	return charset.Decode(data), marks, g.asWrongUsage(err)
}

func (g *grading) checkMarks() (err error) {
	if g.handPath != "" {
		_, _, err = g.readMarks()
	}
	return err
}

// addMarks reads the file again, since the teacher may have saved it while the class was being marked.
func (g *grading) addMarks(sheet results.Sheet) error {
	if g.handPath == "" {
		_, _, err := byhand.None(g.assignment.Rubric).Apply(sheet.Results)
		return err
	}
	text, marks, err := g.readMarks()
	if err != nil {
		return err
	}
	additions, warnings, err := marks.Apply(sheet.Results)
	for _, warning := range warnings {
		g.tell(warning)
	}
	if err != nil || additions == "" {
		return g.asWrongUsage(err)
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		additions = "\n" + additions
	}
	if strings.Contains("\n"+additions, "\n(mark ") {
		g.say(source.Note, "%s has new lines for you to fill in", g.handPath)
	}
	return writeFile(g.handPath, []byte(text+additions))
}
