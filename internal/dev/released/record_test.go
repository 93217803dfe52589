package released

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var record = flag.String("record", "", "write what is offered today as the release with this `commit`")

// promised is recorded, but with -record it first adds today's lines.
func promised(t *testing.T, list string, today func() []string) []string {
	t.Helper()
	if *record != "" {
		text := strings.Join(distinct(today()), "\n") + "\n"
		folder := filepath.Join("testdata", *record)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, list), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return recorded(t, list)
}

// recorded gives the lines of one list, from every release, each once.
func recorded(t *testing.T, list string) (lines []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", "*", list))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.Split(strings.TrimSpace(string(text)), "\n")...)
	}
	if len(lines) == 0 {
		t.Fatalf("no release has a %s", list)
	}
	return distinct(lines)
}

func distinct(lines []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

// expectKept fails for each released line that is not among today's.
func expectKept(t *testing.T, list string, today []string) {
	t.Helper()
	for _, line := range promised(t, list, func() []string { return today }) {
		if !slices.Contains(today, line) {
			t.Errorf("released, but gone or changed: %s", line)
		}
	}
}
