package grade_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/prelude"
)

// invented writes a function that no other seed gives, with the names and the spacing asked for.
func invented(seed uint64, name, x, gap string) string {
	dice := rand.New(rand.NewPCG(seed, 0))
	var expression func(depth int) string
	expression = func(depth int) string {
		if depth == 0 {
			return []string{x, "1", "'()", "(car " + x + ")"}[dice.IntN(4)]
		}
		head := []string{"cons", "append", "list", "-", "map", "and", "<"}[dice.IntN(7)]
		return "(" + head + gap + expression(depth-1) + gap + expression(dice.IntN(depth)) + ")"
	}
	return "(define (" + name + " " + x + ")" + gap + expression(6) + ")\n"
}

func TestCopies(t *testing.T) {
	t.Parallel()
	starter, common := invented(1, "given", "x", " ")+invented(2, "also", "x", " "), invented(3, "shown", "x", " ")+invented(4, "too", "x", " ")
	teacher := tree{"rubric.scm": `(rubric 1 (starter "starter.scm") (question "q" (defines f) (points 1) (check (procedure? f) #t)))`, "starter.scm": starter}
	assignment := open(t, filepath.Join(teacher.write(t), "rubric.scm"))
	class := tree{
		"copy.scm":   "; my own\n" + invented(111, "helper", "list", "\n  ") + invented(11, "f", "items", "\n") + invented(999, "padding", "y", " "),
		"lazy.scm":   starter,
		"lazier.scm": starter,
		"source.scm": strings.ReplaceAll(string(must(fs.ReadFile(prelude.Files(), "sudoku.scm"))), "grid", "board"),
	}
	for i := range uint64(30) {
		class[fmt.Sprint("s", i+10, ".scm")] = common + invented(i+10, "f", "x", " ") + invented(i+110, "g", "x", " ")
	}
	sheet := markPaths(t, assignment, class.write(t))
	var got []string
	for _, pair := range assignment.Copies(t.Context(), sheet.Results) {
		got = append(got, strings.Join(pair.Names[:], " and "))
		if pair.Names[0] == "copy" && !strings.HasPrefix(pair.Matches[0][1].Text(), "(define (g x)") {
			t.Errorf("the helper is beside %s", pair.Matches[0][1].Text())
		}
	}
	if slices.Sort(got); !slices.Equal(got, []string{"copy and s11", "source and shido's own functions"}) {
		t.Errorf("the pairs are %q", got)
	}
}

func TestTheStarterEarnsNothing(t *testing.T) {
	t.Parallel()
	const folder = "../../../examples/trees/"
	assignment := open(t, folder+"rubric.scm")
	for name, want := range map[string]string{"starter.rkt": "0 0 0 0 0 0", "solution.rkt": "3 4 4 4 3 0"} {
		expect(t, assignment, tree{"trees.rkt": string(must(os.ReadFile(folder + name)))}, want)
	}
}
