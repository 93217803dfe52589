package grade_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

// failedInPublic gives the checks that a program fails, of a rubric's public part.
func failedInPublic(t *testing.T, public *marking.Public, program string) (failed string) {
	t.Helper()
	marker, _, err := public.Open(t.Context(), marking.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, mark := range marker.Mark(t.Context(), submission.Owner{}, submission.OfFiles(map[string][]byte{"a.rkt": []byte(program)}, "a.rkt")).Marks {
		failed += fmt.Sprint(mark.Failed, mark.Broken)
	}
	return failed
}

func TestAPublicRubricKeepsNoSecret(t *testing.T) {
	t.Parallel()
	const reference = `(struct p (x)) (define (f n) (list (p n) (hash 'a "b") (vector #\a 1/2 (void)))) (define (g) car)`
	teacher := tree{
		"rubric.scm": `(rubric 1 (reference "SECRET.scm") ; SECRET
			(given (define shown 2) (define SECRET 3) (define (SECRET-solution n) (f n))
			  (define-syntax-rule (with x) (f x)) (define-syntax-rule (SECRET-macro) 0))
			(question "q" (defines f g) (points 1) (must-not-use do)
			  (check (with shown) (SECRET-solution 2)) (check (f SECRET) (f SECRET) hidden (hint "SECRET"))
			  (check (f (file->string "SECRET.txt")) (f "1") hidden) (check (f (file->string "open.txt")) (f "2"))
			  (check-reference ([n (integer 0 9)]) (f n)) (check-error (f (car 0)) "car"))
			(question "r" (points 1) (visibility after_published) (check (f 'SECRET) (f 'SECRET))))`,
		"SECRET.scm": reference + " ; SECRET", "SECRET.txt": "1", "open.txt": "2",
	}
	public := must(open(t, filepath.Join(teacher.write(t), "rubric.scm")).Publish(t.Context()))
	for name, content := range public.Files {
		if strings.Contains(name+string(content), "SECRET") {
			t.Errorf("%s holds\n%s", name, content)
		}
	}
	for program, want := range map[string]string{
		reference: "[] [][] []",
		strings.Replace(reference, "(p n)", "(p (do () (#t (if (eqv? n 7) 0 n))))", 1): "[2] [0][] []",
	} {
		if got := failedInPublic(t, public, program); got != want {
			t.Errorf("%s fails %s, want %s", program, got, want)
		}
	}
}

func TestTheExamplesPassInPublic(t *testing.T) {
	t.Parallel()
	for _, solution := range []string{"../../../examples/assignment/solution.scm", "../../../examples/trees/solution.rkt", "testdata/version1/reference.scm"} {
		public := must(open(t, filepath.Join(filepath.Dir(solution), "rubric.scm")).Publish(t.Context()))
		if failed := failedInPublic(t, public, string(must(os.ReadFile(solution)))); strings.Trim(failed, "[] ") != "" {
			t.Errorf("%s fails %s", solution, failed)
		}
	}
}
