package format

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/tree"
)

var (
	record    = flag.Bool("record", false, "write testdata/drracket.txtar anew, with DrRacket's editor")
	generated = flag.Int("generated", 200, "how many generated texts to compare with DrRacket's editor")
	every     = flag.Int("every", 20, "compare one in so many of the repository's files; all take over a minute")
)

const recorded = "testdata/drracket.txtar"

func reindent(text string) string {
	edits, _ := Lines(tree.Read(&source.File{Text: text}), 0, len(text))
	if len(edits) == 0 {
		return text
	}
	return edits.Apply().Text
}

// withMargin moves the start of each line that is not inside a token to one column.
func withMargin(text, margin string) string {
	var edits source.Fix
	whole := tree.Read(&source.File{Text: text})
	for _, match := range regexp.MustCompile(`(?m)^ *`).FindAllStringIndex(text, -1) {
		if node := whole.At(match[0]); node == whole.Root || len(node.Items) > 0 || node.IsList() || node.Start == match[0] {
			edits = append(edits, source.Span{File: whole.Root.File, Start: match[0], End: match[1]}.Replace(margin))
		}
	}
	return edits.Apply().Text
}

func TestRecordedResultsOfDrRacket(t *testing.T) {
	archive, err := txtar.ParseFile(recorded)
	if err != nil || len(archive.Files) < 100 {
		t.Fatal("too few recorded texts:", err)
	}
	for _, file := range archive.Files {
		want := string(file.Data)
		for _, margin := range []string{"", "\t "} {
			if got := reindent(withMargin(want, margin)); got != want {
				t.Errorf("%s: %s", file.Name, firstDifference(got, want))
			}
		}
	}
}

func TestAgainstDrRacket(t *testing.T) {
	if os.Getenv("SHIDO_RACKET") == "" {
		t.Skip("set SHIDO_RACKET=1 to compare with the editor of an installed Racket")
	}
	var texts []string
	random := rand.New(rand.NewPCG(1, 2))
	for range *generated {
		texts = append(texts, generate(random))
	}
	for i, text := range repositoryFiles(t) {
		if i%*every == 0 {
			texts = append(texts, text)
		}
	}
	command := exec.CommandContext(t.Context(), "xvfb-run", "-a", "racket", "testdata/reindent.rkt")
	command.Stdin = strings.NewReader(strings.Join(texts, "\x00"))
	output, err := command.Output()
	results := strings.Split(string(output), "\x00")
	if err != nil || len(results) != len(texts)+1 {
		t.Fatalf("%d results for %d texts: %v", len(results)-1, len(texts), err)
	}
	archive := txtar.Archive{Comment: []byte("Generated texts, as Racket 8.7's editor indents them. See drracket_test.go.\n")}
	for i, text := range texts {
		if got := reindent(text); got != results[i] {
			t.Errorf("text %d: %s", i, firstDifference(got, results[i]))
		}
		if i < *generated {
			archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprint(i), Data: []byte(results[i])})
		}
	}
	t.Logf("compared %d generated texts and %d files", *generated, len(texts)-*generated)
	if *record {
		if err := os.WriteFile(recorded, txtar.Format(&archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// repositoryFiles gives the sound Scheme files, with their indentation taken
// away. Their line ends are trimmed, which DrRacket would not do.
func repositoryFiles(t *testing.T) (texts []string) {
	t.Helper()
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); err != nil || extension != ".scm" && extension != ".rkt" {
			return err
		}
		data, err := os.ReadFile(path)
		indented, refusal := File(path, data, findsNothing)
		if text := string(indented); refusal == nil && text != "" && text == strings.ToValidUTF8(text, "") && !strings.ContainsAny(text, "\x00\r\uFEFF") {
			texts = append(texts, withMargin(text, ""))
		}
		return err
	})
	if err != nil || len(texts) < 50 {
		t.Fatalf("found %d files: %v", len(texts), err)
	}
	return texts
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("after\n%s\n%s <- got\n%s <- DrRacket", strings.Join(wantLines[max(i-6, 0):i], "\n"), gotLines[i], wantLines[i])
		}
	}
	return "the lengths differ"
}

// generate gives a few forms, with line breaks and comments anywhere.
func generate(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	gap := func() string {
		return pick(" ", " ", " ", " ", " ", " ", "\n", "\n", "\n", "\n", "\n", "  ", "\n\n", " ; note\n", "\n;; note\n", " #|note|# ")
	}
	var datum func(depth int) string
	datum = func(depth int) string {
		mark := pick("", "", "", "", "", "", "", "", "", "", "", "", "'", "`", ",", ",@", "#;", "#'")
		if depth == 0 || depth < 3 && random.IntN(2) == 0 {
			return mark + pick("x", "items", "42", `"text"`, `#\a`, `#\(`, "#t", "#:key", "...", "λ", "else", "\"two\n lines\"")
		}
		pair := pick("()", "()", "()", "()", "[]", "{}", "#()", "#hash()")
		text := mark + pair[:len(pair)-1] + pick("", "", "", "", "", "", "", gap()) + pick(
			"f", "list", "if", "define", "define-values", "struct", "lambda", "let", "when", "match", "cond", "begin", "begin0",
			"for", "for/list", "for/fold", "for-each", "with-x", "default", "local", "case-lambda", "else", "---", "--", "Define", "f\tx", "x . y", datum(depth-1), datum(depth-1))
		for range random.IntN(5) {
			text += gap() + datum(depth-1)
		}
		return text + pick("", "", "", "", "", "\n") + pair[len(pair)-1:]
	}
	// DrRacket pushes a #; comment to the margin if nothing comes before it, which fmt does not copy.
	return "#lang racket\n" + datum(3) + "\n" + datum(2) + "\n"
}
