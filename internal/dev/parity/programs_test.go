package parity

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedPrograms(t *testing.T) {
	needRacket(t)
	g := generator{random: newRandom(t)}
	for _, language := range []string{"racket", "scheme"} {
		programs := make([]string, 300)
		for i := range programs {
			programs[i] = g.program()
		}
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			for i, got := range runBoth(t, "#lang "+language+programHeader, programs) {
				if got.shido != got.racket {
					t.Errorf("%s\n shido %q\nRacket %q", programs[i], got.shido, got.racket)
				}
			}
		})
	}
}

// TestCourseRecordings checks that what the course programs must print is what Racket prints.
func TestCourseRecordings(t *testing.T) {
	needRacket(t)
	paths, _ := filepath.Glob("../../../testdata/language/course-*.rkt")
	if len(paths) == 0 {
		t.Fatal("there are no course programs")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			got, failure := runRacket(t, inScratchFolder(t, readFile(t, path)))
			if want := readFile(t, strings.TrimSuffix(path, ".rkt")+".out"); got != want {
				t.Errorf("Racket prints\n%s%s\nbut the recording is\n%s", got, failure, want)
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
