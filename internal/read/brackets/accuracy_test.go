package brackets_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/parser"
)

var (
	trials     = flag.Int("trials", 500, "how many mistakes of each kind TestAccuracy makes")
	showMisses = flag.Bool("misses", false, "log the mistakes for which TestAccuracy got the wrong line")
)

func whole(text string) source.Span {
	return source.Span{File: &source.File{Name: "test.scm", Text: text}, End: len(text)}
}

func firstError(text string) *source.Diagnostic {
	p := parser.New(whole(text), parser.Options{})
	for {
		if _, err := p.Next(); err != nil {
			problem, _ := errors.AsType[*source.Diagnostic](err)
			return problem
		}
	}
}

// formsIn gives the top-level forms of all the programs under some folders.
func formsIn(t *testing.T, folders ...string) (forms []source.Span) {
	t.Helper()
	add := func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); err != nil || extension != ".scm" && extension != ".rkt" {
			return err
		}
		data, err := os.ReadFile(path)
		_, _, body, _ := parser.Header(&source.File{Name: path, Text: string(data)})
		for p := parser.New(body, parser.Options{}); err == nil; {
			form, problem := p.Next()
			if err = problem; err == nil {
				forms = append(forms, form.Span)
			}
		}
		if !errors.Is(err, io.EOF) {
			t.Logf("left out the rest of a file: %v", err)
		}
		return nil
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(filepath.Join("..", "..", "..", folder), add); err != nil {
			t.Fatal(err)
		}
	}
	return forms
}

// A site is a token at which a mistake can be made.
type site struct {
	form source.Span
	token.Token
}

// sitesIn lists the tokens of the forms that take more than one line, since in
// the others the line is never in doubt.
func sitesIn(forms []source.Span) (sites []site) {
	for _, form := range forms {
		if lastLine, _ := form.File.Position(form.End); lastLine == form.Line() {
			continue
		}
		scanner := token.NewScanner(form)
		for t := scanner.NextCode(); t.Kind != token.End; t = scanner.NextCode() {
			sites = append(sites, site{form, t})
		}
	}
	return sites
}

// replace gives the site's form, between two others, with some bytes replaced, and their line.
func (s site) replace(start, end int, with string) (text string, line int) {
	file := s.File.Text
	text = "(before)\n" + file[s.form.Start:start] + with + file[end:s.form.End] + "\n\n(after)\n"
	return text, s.Line() - s.form.Line() + 2
}

var mistakes = []struct {
	name string
	fits func(site) bool
	make func(site) (text string, line int)
}{
	{"closer deleted", func(s site) bool { return s.Kind == token.Close },
		func(s site) (string, int) { return s.replace(s.Start, s.End, "") }},
	{"opener deleted", func(s site) bool { return s.Kind == token.Open },
		func(s site) (string, int) { return s.replace(s.End-1, s.End, "") }},
	{"closer inserted", func(s site) bool { return s.Kind != token.Open && s.Kind != token.Prefix },
		func(s site) (string, int) { return s.replace(s.End, s.End, ")") }},
	{"opener inserted", func(s site) bool { return s.Kind != token.Close },
		func(s site) (string, int) { return s.replace(s.Start, s.Start, "(") }},
}

// followHint gives the text after the edit that a diagnostic's hint asks for.
func followHint(problem *source.Diagnostic) (mended string, hinted bool) {
	if problem == nil {
		return "", false
	}
	text, at := problem.Span.File.Text, problem.Span
	if bracket, adds := strings.CutPrefix(problem.Hint, "add a "); adds {
		return text[:at.Start] + bracket[:1] + text[at.Start:], true
	}
	return text[:at.Start] + text[at.End:], strings.HasPrefix(problem.Hint, "delete")
}

func withoutBlanks(text string) string { return strings.Join(strings.Fields(text), "") }

func TestAccuracy(t *testing.T) {
	sites := sitesIn(formsIn(t, "examples", "bench/programs", "prelude"))
	for _, mistake := range mistakes {
		random := rand.New(rand.NewPCG(1, 2))
		right, hints, rightHints := 0, 0, 0
		for made := 0; made < *trials; {
			at := sites[random.IntN(len(sites))]
			if !mistake.fits(at) {
				continue
			}
			made++
			text, line := mistake.make(at)
			problem := firstError(text)
			if mended, hinted := followHint(problem); hinted {
				hints++
				if original, _ := at.replace(at.Start, at.Start, ""); withoutBlanks(mended) == withoutBlanks(original) {
					rightHints++
				} else if *showMisses {
					t.Logf("the hint %q is wrong for %v in\n%s", problem.Hint, problem, text)
				}
			}
			if problem != nil && problem.Span.Line() == line {
				right++
			} else if *showMisses {
				t.Logf("%s on line %d, but got %v in\n%s", mistake.name, line, problem, text)
			}
		}
		score := fmt.Sprintf("%s: the right line in %.1f%% of %d; %d of %d hints give back the program",
			mistake.name, 100*float64(right)/float64(*trials), *trials, rightHints, hints)
		if t.Log(score); right*100 < *trials*90 || rightHints*100 < hints*98 {
			t.Error(score)
		}
	}
}

func TestMisplacedIsSilentOnCorrectPrograms(t *testing.T) {
	for _, form := range formsIn(t, "examples", "bench/programs", "prelude", "testdata/cases") {
		if problem := brackets.Misplaced(form); problem != nil {
			t.Error(problem)
		}
	}
}
