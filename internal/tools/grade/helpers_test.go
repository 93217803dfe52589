package grade_test

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/grade"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
	"github.com/shido-scheme/shido/internal/tools/grade/submission"
)

const (
	sudokuRubric = "../../../examples/assignment/rubric.scm"
	sampleClass  = "../../../examples/assignment/class"
)

// A tree is files by their paths.
type tree map[string]string

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (files tree) write(t testing.TB) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func (files tree) zip() string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(must(archive.Create(name)).Write([]byte(files[name])))
	}
	return must(&data, archive.Close()).String()
}

func tryOpen(t testing.TB, path string) (*grade.Assignment, error) {
	t.Helper()
	return openWith(t, path, marking.Options{KeepCode: true, Sketch: true})
}

func openWith(t testing.TB, path string, options marking.Options) (*grade.Assignment, error) {
	t.Helper()
	file := must(engine.ReadSource(path, bytes.NewReader(must(os.ReadFile(path)))))
	return grade.Open(t.Context(), file, options)
}

func open(t testing.TB, path string) *grade.Assignment {
	t.Helper()
	assignment, err := tryOpen(t, path)
	if err != nil {
		t.Fatal(err)
	}
	return assignment
}

func markPaths(t testing.TB, assignment *grade.Assignment, paths ...string) results.Sheet {
	t.Helper()
	class := must(submission.Find(paths, submission.ByStudent))
	defer class.Close()
	return results.Sheet{Rubric: assignment.Rubric, Results: must(assignment.MarkAll(t.Context(), class.Submissions, func(int) {}))}
}

// markOne marks the files as one student's, and gives each question's score and the feedback.
func markOne(t testing.TB, assignment *grade.Assignment, files tree) (scores, feedback string) {
	t.Helper()
	class := tree{}
	for name, text := range files {
		class["student/"+name] = text
	}
	sheet := markPaths(t, assignment, class.write(t))
	var text strings.Builder
	return scoresOf(sheet.Results[0]), must(&text, sheet.Text(&text)).String()
}

func scoresOf(r *marking.Result) string {
	var scores []string
	for _, mark := range r.Marks {
		scores = append(scores, marking.Points(mark.Score))
	}
	return strings.Join(scores, " ")
}

func expect(t *testing.T, assignment *grade.Assignment, files tree, wantScores string, phrases ...string) (feedback string) {
	t.Helper()
	scores, feedback := markOne(t, assignment, files)
	if scores != wantScores {
		t.Errorf("scores are %s, want %s\n%s", scores, wantScores, feedback)
	}
	for _, phrase := range phrases {
		if !strings.Contains(feedback, phrase) {
			t.Errorf("the feedback lacks %q:\n%s", phrase, feedback)
		}
	}
	return feedback
}

// withRubric opens a rubric of the given clauses, beside a reference.scm.
func withRubric(t testing.TB, clauses, reference string) *grade.Assignment {
	t.Helper()
	folder := tree{"rubric.scm": "(rubric 1 " + clauses + ")", "reference.scm": reference}.write(t)
	return open(t, filepath.Join(folder, "rubric.scm"))
}

const (
	partA = "(define (different l)\n  (or (null? l) (and (not (member (car l) (cdr l))) (different (cdr l)))))\n"
	partB = "(define (extract4Columns g)\n  (apply map list g))\n"
	partC = `(define (corner a b) (list (car a) (cadr a) (car b) (cadr b)))
(define (extract4Quadrants g)
  (list (corner (car g) (cadr g)) (corner (cddr (car g)) (cddr (cadr g)))
        (corner (caddr g) (cadddr g)) (corner (cddr (caddr g)) (cddr (cadddr g)))))
`
	partD  = "(define (merge3 a b c)\n  (append a b c))\n"
	groups = "(merge3 g (extract4Columns g) (extract4Quadrants g))"
	partE  = "(define (checkSudoku g)\n  (not (memq #f (map different " + groups + "))))\n"

	correct   = partA + partB + partC + partD + partE
	fullMarks = "2 2 2 2 2"
)

// changed gives the correct solution with one piece replaced.
func changed(old, replacement string) string {
	if !strings.Contains(correct, old) {
		panic("the solution has no " + old)
	}
	return strings.Replace(correct, old, replacement, 1)
}
