package grade_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/tools/grade/results"
)

func asJSON(sheet results.Sheet) string {
	var text bytes.Buffer
	return must(&text, sheet.JSON(&text)).String()
}

func TestMarksRepeatForAFolderAndItsZip(t *testing.T) {
	t.Parallel()
	class := tree{
		"Zoé/a.rkt":  correct,
		"bob.zip":    tree{"bob/a.rkt": partA}.zip(),
		"dice.scm":   changed("(null? l)", "(= 0 (random 9)) (null? l)"),
		"report.pdf": "%PDF-1.4",
	}
	for _, entry := range must(os.ReadDir(sampleClass)) {
		class[entry.Name()] = string(must(os.ReadFile(filepath.Join(sampleClass, entry.Name()))))
	}
	wrapped := tree{"__MACOSX/class/._x": ""}
	for name, text := range class {
		wrapped["class/"+name] = text
	}
	folder := class.write(t)
	zips := tree{"flat.zip": class.zip(), "class.zip": wrapped.zip(), "renamed.zip": wrapped.zip()}.write(t)
	want := asJSON(markPaths(t, open(t, sudokuRubric), folder))
	for _, path := range []string{folder, filepath.Join(zips, "flat.zip"), filepath.Join(zips, "class.zip"), filepath.Join(zips, "renamed.zip")} {
		if got := asJSON(markPaths(t, open(t, sudokuRubric), path)); got != want {
			t.Errorf("%s gave\n%s\nwant\n%s", path, got, want)
		}
	}
}

func TestUnusableSubmissionsGetAReason(t *testing.T) {
	t.Parallel()
	many, heavy, nested := tree{}, tree{}, tree{"a.scm": correct}
	for i := range 1100 {
		many[fmt.Sprint(i, ".txt")] = ""
	}
	for i := range 33 {
		heavy[fmt.Sprint(i, ".dat")] = strings.Repeat(" ", 1<<20)
	}
	for range 3 {
		nested = tree{"inner.zip": nested.zip()}
	}
	sound := tree{"a.scm": correct}.zip()
	folder := tree{
		"good.scm":        correct,
		"truncated.zip":   sound[:len(sound)/2],
		"damaged.zip":     sound[:60] + "damage" + sound[66:],
		"bomb.zip":        tree{"a.scm": strings.Repeat(" ", 8<<20)}.zip(),
		"heavy.zip":       heavy.zip(),
		"many.zip":        many.zip(),
		"nested.zip":      nested.zip(),
		"climbs.zip":      tree{"../good.scm": correct}.zip(),
		"backslash.zip":   tree{`..\good.scm`: correct}.zip(),
		"essay.pdf":       "%PDF-1.4 (define",
		"renamed.rkt":     "%PDF-1.4",
		"copies/a.scm":    `(load "../good.scm")`,
		"hollow/.gitkeep": "",
		"linked/note.txt": "",
	}.write(t)
	outside := filepath.Join(tree{"a.scm": correct}.write(t), "a.scm")
	for _, link := range []string{"linked/a.scm", "link.scm"} {
		if err := os.Symlink(outside, filepath.Join(folder, link)); err != nil {
			t.Skip("this system has no links:", err)
		}
	}
	reasons := map[string]string{
		"good": "", "copies": "", "truncated": "corrupt", "damaged": "corrupt", "bomb": "too large", "heavy": "more than 32 MB",
		"many": "more than 1,000 files", "nested": "nested more than 3", "climbs": "leads out", "backslash": "leads out",
		"essay": "no Scheme file, only essay.pdf", "renamed": "a PDF", "hollow": "no files", "linked": "a link", "link": "a link",
	}
	sheet := markPaths(t, open(t, sudokuRubric), folder)
	if len(sheet.Results) != len(reasons) {
		t.Errorf("%d submissions, want %d", len(sheet.Results), len(reasons))
	}
	var table strings.Builder
	rows := strings.Split(must(&table, sheet.Text(&table)).String(), "\n")[1:]
	for i, r := range sheet.Results {
		reason, known := reasons[r.Name]
		if !known || !strings.Contains(rows[i], reason) || (r.Score() > 0) != (r.Name == "good") {
			t.Errorf("the row is %q, want the reason %q", rows[i], reason)
		}
	}
}

func TestEverySubmissionHasItsOwnName(t *testing.T) {
	t.Parallel()
	folder := tree{
		"class.zip":  tree{"ann.scm": correct, "ann.pdf": "", "../out.scm": correct, "Zoe\u0301.scm": correct, "Ren\x82.rkt": correct, "j.doe/a.scm": correct}.zip(),
		"broken.zip": "PK",
	}.write(t)
	var got []string
	for _, r := range markPaths(t, open(t, sudokuRubric), filepath.Join(folder, "class.zip"), filepath.Join(folder, "broken.zip")).Results {
		got = append(got, fmt.Sprint(r.Name, " ", r.Score(), " ", len(r.Problems)))
	}
	if want := "René 10 0, Zoé 10 0, ann.pdf 0 1, ann.scm 10 0, broken 0 1, j.doe 10 0, out 0 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
