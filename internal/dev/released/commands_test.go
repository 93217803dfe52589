package released

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The commands' help names them and their flags. The rest is found by running them.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "shido.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, module+"/cmd/shido").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	run := func(args ...string) (stdout []byte, status int) {
		command := exec.CommandContext(t.Context(), binary, args...)
		command.Dir = "testdata"
		stdout, _ = command.Output()
		return stdout, command.ProcessState.ExitCode()
	}
	t.Run("flags", func(t *testing.T) { expectKept(t, "flags.txt", flags(run)) })
	t.Run("statuses", func(t *testing.T) { expectKept(t, "statuses.txt", statuses(run)) })
	t.Run("json", func(t *testing.T) { expectKept(t, "json.txt", jsonFields(t, run)) })
}

type runner func(args ...string) (stdout []byte, status int)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)(?: (\S+\|\S+))?`)
)

func flags(run runner) (lines []string) {
	help, _ := run("--help")
	commands := []string{""}
	for _, match := range commandLine.FindAllSubmatch(help, -1) {
		commands = append(commands, string(match[1]))
	}
	for _, command := range commands {
		help, _ := run(strings.Fields(command + " --help")...)
		for _, match := range flagLine.FindAllStringSubmatch(string(help), -1) {
			uses := []string{match[1], match[2]}
			for choice := range strings.SplitSeq(match[3], "|") {
				uses = append(uses, match[2]+" "+choice)
			}
			for _, use := range uses {
				lines = append(lines, strings.Join(strings.Fields("shido "+command+" "+use), " "))
			}
		}
	}
	return lines
}

const rubric = "../../../../examples/assignment/rubric.scm"

func statuses(run runner) (lines []string) {
	for _, args := range [][]string{
		{"-e", "1"}, {"-e", "(car 1)"}, {"-e", "(car"}, {"-e", "(exit 7)"}, {"--nonsense"}, {"missing.rkt"},
		{"--max-steps", "100", "-e", "(let loop () (loop))"}, {"--timeout", "10ms", "-e", "(let loop () (loop))"},
		{"--max-depth", "100", "-e", "(let down () (+ 1 (down)))"},
		{"--max-memory", "1MB", "-e", "(let grow ([l null]) (grow (cons 1 l)))"},
		{"--no-prelude", "-e", "sudoku1"}, {"--strict", "lenient.rkt"}, {"lenient.rkt"},
		{"sound.rkt"}, {"check", "sound.rkt"}, {"check", "faulty.rkt"}, {"test", "sound.rkt"}, {"test", "faulty.rkt"},
		{"trace", "-e", "(car 1)"}, {"step", "-e", "(car 1)"}, {"outline", "sound.rkt"}, {"draw", "-e", "'(1)"},
		{"grade", rubric, "faulty.rkt"}, {"grade", "missing.scm", "sound.rkt"},
		{"trace", "missing.rkt"}, {"why", "sound.rkt"}, {"why", "missing.rkt"}, {"fmt", "--check", "sound.rkt"}, {"fmt", "--check", "crooked.rkt"},
		{"stub", "sound.rkt"}, {"extract", "sound.rkt"}, {"site"}, {"autograder", "missing.scm"},
	} {
		_, status := run(args...)
		lines = append(lines, fmt.Sprintf("%d from %s", status, strings.ReplaceAll(strings.Join(args, " "), rubric, "RUBRIC")))
	}
	return lines
}

func jsonFields(t *testing.T, run runner) (lines []string) {
	class := filepath.Join(filepath.Dir(rubric), "class")
	for _, args := range [][]string{
		{"json", "check", "faulty.rkt"}, {"json", "outline", "sound.rkt"},
		{"json", "trace", "-e", "(checkSudoku sudoku2)"}, {"json", "trace", "sound.rkt", "-e", "(total '(1 a))"},
		{"json", "trace", "sound.rkt", "--depth", "1", "-e", "(doubled '(1 2))"},
		{"json", "step", "sound.rkt", "-e", "(total '(1))"}, {"json", "step", "-e", "(begin (display 1) (car 1))"},
		{"json", "grade", rubric, class}, {"gradescope", "grade", rubric, "faulty.rkt"},
	} {
		stdout, _ := run(append(args[1:], "--format", args[0])...)
		if !json.Valid(stdout) {
			t.Fatalf("%v gives no JSON:\n%s", args, stdout)
		}
		lines = append(lines, fields(args[1]+" "+args[0]+": ", stdout)...)
	}
	return lines
}

// fields gives the path and the type of everything in a JSON value.
func fields(path string, data json.RawMessage) (lines []string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	switch {
	case string(data) == "null":
	case json.Unmarshal(data, &object) == nil:
		for name, field := range object {
			lines = append(lines, fields(path+"."+name, field)...)
		}
	case json.Unmarshal(data, &array) == nil:
		for _, item := range array {
			lines = append(lines, fields(path+"[]", item)...)
		}
	case data[0] == '"':
		lines = []string{path + " string"}
	case data[0] == 't' || data[0] == 'f':
		lines = []string{path + " boolean"}
	default:
		lines = []string{path + " number"}
	}
	return lines
}
