package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
)

// piped makes a REPL that writes the place of each error among its results.
func piped(t *testing.T, in io.Reader, out io.Writer, timeout time.Duration) *REPL {
	t.Helper()
	session := engine.New(engine.Config{Host: native.Host{Stdin: in, Stdout: out}})
	r, err := New(session, Options{Timeout: timeout, Report: func(d *source.Diagnostic) {
		_, _ = io.WriteString(out, d.Span.String()+"\n")
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func TestEncodingsAndChunks(t *testing.T) {
	const text, want = "(list ‘é\r\n  \"a\r\nb\")\r(read-line)\r\n“x”\r\n oops\r\n1", "(é \"a\\nb\")\n\"“x”\"\nstdin:6:2\n1\n"
	for _, code := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, err := code.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, in := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			var out strings.Builder
			if err := piped(t, in, &out, 0).Run(); err != nil || out.String() != want {
				t.Errorf("%v from %T: got %q, %v", code, in, out.String(), err)
			}
		}
	}
}

// A dialogue is a piped REPL whose input is written only as its answers come.
type dialogue struct {
	*REPL
	t       *testing.T
	in      io.Writer
	answers *bufio.Reader
	ended   chan error
}

func startDialogue(t *testing.T, timeout time.Duration) dialogue {
	t.Helper()
	stdin, in := io.Pipe()
	answers, stdout := io.Pipe()
	t.Cleanup(func() { in.Close() })
	d := dialogue{piped(t, stdin, stdout, timeout), t, in, bufio.NewReader(answers), make(chan error, 1)}
	go func() { d.ended <- d.Run(); stdout.Close() }()
	return d
}

func (d dialogue) say(text, answer string) {
	d.t.Helper()
	if text != "" {
		_, _ = io.WriteString(d.in, text+"\n")
	}
	if got, err := d.answers.ReadString('\n'); !strings.HasPrefix(got, answer) {
		d.t.Fatalf("%s: got %q, %v; want %q", text, got, err, answer)
	}
}

func TestCancelledReadTakesNothing(t *testing.T) {
	d := startDialogue(t, time.Second/2)
	d.say("(read)", "stdin:1:1\n")
	d.say("123", "123\n")
}

func TestInterruptInAPipe(t *testing.T) {
	d := startDialogue(t, 0)
	d.say("(define x 5) (begin (displayln 'started) (let loop () (loop)))", "started\n")
	d.interrupt()
	d.say("", "stdin:1:")
	d.say("x", "5\n")
	for { // the first may still meet the evaluation of x
		d.interrupt()
		select {
		case err := <-d.ended:
			if !errors.Is(err, context.Canceled) {
				t.Errorf("Ctrl-C while waiting for input gave %v", err)
			}
			return
		case d.interrupts <- os.Interrupt:
		}
	}
}

func TestIndentation(t *testing.T) {
	for text, want := range map[string]int{
		"(define (f x)":        2,
		"(let* ([a 1]":         7,
		"(cond [a 1]":          6,
		"(cond":                2,
		"(list":                1,
		"(for-each f":          10,
		"(for/list ([i 3])":    2,
		"(+ 'a (f b) ; (":      3,
		"'(apple pear":         8,
		"`(a ,(f x":            8,
		"((lambda (x) x)":      1,
		"(f #\\( \"(\"":        3,
		"(f \"open":            0,
		"(when a\n\t(display ": 5,
	} {
		if got := indentation(text + "\n"); got != want {
			t.Errorf("after %q: column %d, want %d", text, got, want)
		}
	}
}

func TestHistoryFormat(t *testing.T) {
	h := history{path: filepath.Join(t.TempDir(), "history")}
	const stored = `"(f\n  \"x\")"` + "\n" + `{"of": "another kind"}` + "\n\xff\n" + `"cut sho`
	if err := os.WriteFile(h.path, []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	h.add("(< 1 2)")
	if got := h.load(); !slices.Equal(got, []string{"(f\n  \"x\")", "(< 1 2)"}) {
		t.Errorf("loaded %q", got)
	}
	if data, _ := os.ReadFile(h.path); string(data) != stored+"\n\"(< 1 2)\"\n" {
		t.Errorf("the file holds %q", data)
	}
}

func TestReleasedHistoryOpens(t *testing.T) {
	h := history{path: "testdata/history-3b42b54"}
	want := []string{"(checkSudoku sudoku1)", "(define (f x)\n  (< x \"λ\\n\"))", ",help car"}
	if got := h.load(); !slices.Equal(got, want) {
		t.Errorf("loaded %q, want %q", got, want)
	}
}

func TestOnlyTheFirstErrorsOfABatchLookForHints(t *testing.T) {
	var hints []string
	text := "(define total 1)\n" + strings.Repeat("totl\n", 102)
	r := piped(t, strings.NewReader(text), io.Discard, 0)
	r.Report = func(d *source.Diagnostic) { hints = append(hints, d.Message+"; "+d.Hint) }
	want := append(slices.Repeat([]string{"totl is not defined; did you mean total?"}, 100), "totl is not defined; ", "totl is not defined; ")
	if err := r.Run(); err != nil || !slices.Equal(hints, want) {
		t.Errorf("got %q, %v", hints, err)
	}
}
