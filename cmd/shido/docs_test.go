package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs the examples in the manual. Each page gets a scratch folder with
// a copy of examples/, and its fenced blocks are taken in order:
//
//	title=NAME  after the language: the block is written to that file
//	console     each "$ command" must print the lines under it
//	repl        each "> form" must print the lines under it; a page is one session
//
// In expected output, a line that is only "..." stands for any lines.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	for _, page := range manual() {
		t.Run(strings.TrimPrefix(page, "../../"), func(t *testing.T) {
			t.Parallel()
			runPage(t, readPage(t, page))
		})
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for _, page := range manual() {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readPage(t, page), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil || match[2] != "" && !hasHeading(readPage(t, target), match[2]) {
				t.Errorf("%s: %s leads nowhere", page, match[0][1:])
			}
		}
	}
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// hasHeading names a heading as GitHub does.
func hasHeading(page, anchor string) bool {
	for line := range strings.Lines(page) {
		if !strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.TrimSpace(notInAnchors.ReplaceAllString(line, ""))
		if strings.ToLower(strings.ReplaceAll(words, " ", "-")) == anchor {
			return true
		}
	}
	return false
}

func manual() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md", "../../examples/README.md")
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: title=(\\S+))?\n(.*?)^```$")
	commandLine = regexp.MustCompile(`(?m)^\$ (.*)\n`)
	replInput   = regexp.MustCompile(`(?m)^> .*\n(?:  .*\n)*`)
)

func runPage(t *testing.T, page string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	var typed, shown strings.Builder
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		language, title, body := block[1], block[2], block[3]
		switch {
		case title != "":
			if err := os.WriteFile(filepath.Join(folder, title), []byte(body), 0o600); err != nil {
				t.Fatal(err)
			}
		case language == "console":
			outputs := commandLine.Split(body, -1)[1:]
			for i, command := range commandLine.FindAllStringSubmatch(body, -1) {
				expectOutput(t, folder, command[1], "", outputs[i])
			}
		case language == "repl":
			for _, input := range replInput.FindAllString(body, -1) {
				typed.WriteString(strings.ReplaceAll(input, "\n  ", "\n")[len("> "):])
			}
			shown.WriteString(replInput.ReplaceAllString(body, ""))
		}
	}
	if typed.Len() > 0 {
		expectOutput(t, folder, "shido", typed.String(), shown.String())
	}
}

func expectOutput(t *testing.T, folder, command, input, want string) {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Dir, shell.Stdin = folder, strings.NewReader(input)
	got, _ := shell.CombinedOutput() // an example may show a failure, and its output says so
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllString(regexp.QuoteMeta(want), `(?:.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).Match(got) {
		t.Errorf("$ %s\n%s--- got\n%s--- want\n%s", command, input, got, want)
	}
}
