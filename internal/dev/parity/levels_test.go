package parity

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

// levels are the teaching languages in order, each with Racket's module of its names.
var levels = []struct{ name, module string }{
	{"bsl", "lang/htdp-beginner"}, {"bsl+", "lang/htdp-beginner-abbr"}, {"isl", "lang/htdp-intermediate"},
	{"isl+", "lang/htdp-intermediate-lambda"}, {"asl", "lang/htdp-advanced"},
}

// A trial is an expression, and what Racket printed for it or "error: " and DrRacket's message.
type trial struct{ code, want string }

func recordingOf(level string) string { return "testdata/level-" + level + ".tsv" }

func exportsOf(t *testing.T, path string) (names []string) {
	t.Helper()
	module, err := engine.Library().Syntax.Module(path)
	if module == nil {
		t.Fatal("there is no library", path, err)
	}
	for _, name := range module.Exports() {
		names = append(names, name.String())
	}
	return names
}

var word = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^\s()\[\]]+`)

// callsAt gives the rules that use no name of a later level.
func callsAt(t *testing.T, level string) []string {
	t.Helper()
	own, all := exportsOf(t, "htdp/"+level), exportsOf(t, "htdp/asl")
	return slices.DeleteFunc(levelCalls(), func(call string) bool {
		return slices.ContainsFunc(word.FindAllString(call, -1), func(name string) bool {
			return slices.Contains(all, name) && !slices.Contains(own, name)
		})
	})
}

// runAt runs one line of code for each line of output.
func runAt(t *testing.T, level string, lines []string, support string, run runner) (outputs []string) {
	t.Helper()
	path := inScratchFolder(t, "#lang htdp/"+level+"\n(require \"support.rkt\")\n"+strings.Join(lines, "\n"))
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), "support.rkt"), []byte(readFile(t, support)), 0o600); err != nil {
		t.Fatal(err)
	}
	output, failure := run(t, path)
	for line := range strings.Lines(output) {
		text, err := strconv.Unquote(strings.TrimSpace(line))
		if err != nil {
			t.Fatalf("%s printed %s", lines[len(outputs)], line)
		}
		outputs = append(outputs, text)
	}
	if failure != "" || len(outputs) != len(lines) {
		t.Fatalf("stopped after %d of %d lines:\n%s", len(outputs), len(lines), failure)
	}
	return outputs
}

// holdShidoTo gives the trials that come out exactly as in Racket. Of the others, only an error in other words is no failure.
func holdShidoTo(t *testing.T, level string, trials []trial) (agreed []trial) {
	t.Helper()
	lines := make([]string, len(trials))
	for i, trial := range trials {
		lines[i] = "(try " + trial.code + ")"
		if message, fails := strings.CutPrefix(trial.want, "error: "); fails {
			lines[i] = fmt.Sprintf("(fails-with %s %q)", trial.code, message)
		}
	}
	for i, got := range runAt(t, level, lines, "testdata/try-in-shido.rkt", runShido) {
		switch trial := trials[i]; {
		case got == trial.want || got == "The test passed!\n":
			agreed = append(agreed, trial)
		case strings.Contains(got, "actual:   the error"):
			t.Logf("worded differently: %s\n%s", trial.code, got)
		case differInLastDigits(got, trial.want):
		case !isKnownDifference(expression{text: trial.code}, outcome{got + " ", trial.want + " "}):
			t.Errorf("%s\n shido %s\nRacket %s", trial.code, got, trial.want)
		}
	}
	return agreed
}

var lateDigits = regexp.MustCompile(`(\.\d{13})\d+`)

// differInLastDigits excuses what the manual says of inexact results.
func differInLastDigits(got, want string) bool {
	return strings.HasPrefix(got, "#i") && lateDigits.ReplaceAllString(got, "$1") == lateDigits.ReplaceAllString(want, "$1")
}

// TestGeneratedLevelCalls tries each rule at each level that has it, now and then with
// a wrong argument. With SHIDO_RECORD=1 it keeps a part for TestRecordedLevelCalls.
func TestGeneratedLevelCalls(t *testing.T) {
	needRacket(t)
	const rounds, oneRecordedIn = 6, 7
	random := newRandom(t)
	for _, level := range levels {
		var trials []trial
		var lines []string
		for _, call := range callsAt(t, level.name) {
			for round := range rounds {
				code := fillLevel(random, call, round%3 == 2)
				trials, lines = append(trials, trial{code: code}), append(lines, "(try "+code+")")
			}
		}
		t.Run(level.name, func(t *testing.T) {
			t.Parallel()
			for i, want := range runAt(t, level.name, lines, "testdata/try-in-racket.rkt", runRacket) {
				trials[i].want = want
			}
			agreed := holdShidoTo(t, level.name, trials)
			if t.Logf("%d of %d agree", len(agreed), len(trials)); len(agreed) < len(trials)*97/100 {
				t.Error("too many errors are worded differently")
			}
			var record strings.Builder
			for i := 0; i < len(agreed); i += oneRecordedIn {
				fmt.Fprintf(&record, "%s\t%q\n", agreed[i].code, agreed[i].want)
			}
			if os.Getenv("SHIDO_RECORD") != "" {
				if err := os.WriteFile(recordingOf(level.name), []byte(record.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestRecordedLevelCalls(t *testing.T) {
	t.Parallel()
	for _, level := range levels {
		var trials []trial
		for line := range strings.Lines(readFile(t, recordingOf(level.name))) {
			code, quoted, _ := strings.Cut(strings.TrimSpace(line), "\t")
			want, _ := strconv.Unquote(quoted)
			trials = append(trials, trial{code, want})
		}
		if agreed := holdShidoTo(t, level.name, trials); len(agreed) < len(trials) {
			t.Errorf("at %s, only %d of %d are as recorded", level.name, len(agreed), len(trials))
		}
	}
}

// TestEveryLevelNameIsTried leaves to the exercises what can't stand inside an expression.
// exit and time are the standard ones, and would end the run or vary. Racket 8.7 holds #true not to be True.
func TestEveryLevelNameIsTried(t *testing.T) {
	t.Parallel()
	text := strings.Join(levelCalls(), " ")
	for _, path := range exercises(t) {
		text += readFile(t, path)
	}
	used := word.FindAllString(text, -1)
	for _, name := range exportsOf(t, "htdp/asl") {
		if !slices.Contains(used, name) && !strings.HasPrefix(name, "#%") && !slices.Contains([]string{"posn", "struct:posn", "exit", "time", "True"}, name) {
			t.Errorf("neither a rule nor an exercise uses %s", name)
		}
	}
}

// TestLevelsAndTeachpacksHaveRacketsNames also holds a level to having none of Racket's later names, but those for signatures.
func TestLevelsAndTeachpacksHaveRacketsNames(t *testing.T) {
	needRacket(t)
	modules := map[string]string{}
	for _, path := range []string{"2htdp/batch-io", "2htdp/abstraction", "htdp/dir", "test-engine/racket-tests"} {
		modules[path] = path
	}
	for _, level := range levels {
		modules["htdp/"+level.name] = level.module
	}
	for path, module := range modules {
		listed, failure := runRacket(t, inScratchFolder(t, `#lang racket/base (dynamic-require '`+module+` (void))
			(define-values (variables forms) (module->exports '`+module+`))
			(for* ([phase (append variables forms)] [export (cdr phase)]) (displayln (car export)))`))
		ours, theirs := exportsOf(t, path), strings.Fields(listed)
		missing := slices.DeleteFunc(slices.Clone(theirs), func(name string) bool { return slices.Contains(ours, name) || noNameOfItsOwn.MatchString(name) })
		extra := slices.DeleteFunc(ours, func(name string) bool { return slices.Contains(theirs, name) || extraName.MatchString(name) })
		if failure != "" || len(missing)+len(extra) > 0 {
			t.Errorf("%s lacks %v, and has %v too\n%s", path, missing, extra, failure)
		}
	}
}

var (
	// Hooks, parts of a signature, and what serves only DrRacket and teachpacks.
	noNameOfItsOwn = regexp.MustCompile(`^(#%.*|->|ConsOf|ListOf|combined|enum|mixed|predicate|show-file|test-.*)$`)
	extraName      = regexp.MustCompile(`^(#?%.*|[A-Z].*|:|signature|struct:.*|dir|file|date\??)$`)
)
