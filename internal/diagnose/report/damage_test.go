package report_test

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/check"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// TestDamagedPrograms changes one word of a correct program at a time. Whatever
// then goes wrong must get a report with a place in that program.
func TestDamagedPrograms(t *testing.T) {
	const rounds = 4
	paths, err := filepath.Glob("../../../testdata/cases/*/*.[rs][kc][tm]")
	if len(paths) == 0 {
		t.Fatal("there are no programs to damage:", err)
	}
	word := regexp.MustCompile(`[^\s()\[\]"']+`)
	random := rand.New(rand.NewPCG(1, 2))
	config := engine.Config{Limits: meter.Limits{Steps: 20_000, Depth: 500, Memory: 16 << 20}}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		words := word.FindAllStringIndex(text, -1)
		for range rounds {
			at, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
			replacements := []string{"", "'()", "5", "(void)", "'a", text[other[0]:other[1]], "(" + text[at[0]:at[1]] + ")"}
			file := &source.File{Name: path, Text: text[:at[0]] + replacements[random.IntN(len(replacements))] + text[at[1]:]}
			session := engine.New(config)
			if err := session.Do(t.Context(), func() error { _, err := session.RunFile(file); return err }); err != nil {
				d := report.Explain(err, session)
				if report.Write(io.Discard, d, term.Style{}); d.Message == "" || d.Span.InLibrary() {
					t.Errorf("%v, for\n%s", d, file.Text)
				}
			}
			if program, err := engine.Survey(t.Context(), engine.Config{}, file); err == nil {
				check.Program(program)
			}
		}
	}
}
