package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/dev/recipe"
)

// A workspace is the checkout, and a scratch folder for all that a benchmark writes.
type workspace struct {
	root    string
	scratch string
}

func newWorkspace(ctx context.Context) (workspace, error) {
	listed, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	root := strings.TrimSpace(string(listed))
	if err != nil || root == "" {
		return workspace{}, errors.New("found no Go module; run this inside shido's checkout")
	}
	scratch, err := os.MkdirTemp("", "shido-bench")
	return workspace{root: root, scratch: scratch}, err
}

func (w workspace) remove() {
	if err := os.RemoveAll(w.scratch); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
}

func (w workspace) programsDir() string {
	return filepath.Join(w.root, "bench", "programs")
}

// shido gives the binary to measure: the user's, or else a fresh build with a release's settings.
func (w workspace) shido(ctx context.Context, given string) (string, error) {
	if given != "" {
		return exec.LookPath(given)
	}
	if _, err := w.runGo(ctx, recipe.Variables(), recipe.Arguments("bench", w.scratch)...); err != nil {
		return "", err
	}
	return exec.LookPath(filepath.Join(w.scratch, "shido"))
}

// wasm builds shido as the browser's editor has it, and gives the command that runs it.
func (w workspace) wasm(ctx context.Context) ([]string, error) {
	module := filepath.Join(w.scratch, "shido.wasm")
	if _, err := w.runGo(ctx, nil, "run", "./internal/dev/wasmbuild", module, "./bench/wasm"); err != nil {
		return nil, err
	}
	goRoot, err := w.runGo(ctx, nil, "env", "GOROOT")
	return []string{"node", filepath.Join(goRoot, "lib", "wasm", "wasm_exec_node.js"), module}, err
}

func (w workspace) runGo(ctx context.Context, variables []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env = w.root, append(os.Environ(), variables...)
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

// entrants gives the commands that run a program, shido's first.
func (w workspace) entrants(p program, shido []string, peers []peer) ([]entrant, error) {
	entrants := []entrant{{name: "shido", command: append(slices.Clone(shido), p.path)}}
	for _, other := range peers {
		if other.path != "" {
			entrants = append(entrants, entrant{name: other.name, command: []string{other.path, p.path}})
			continue
		}
		path, ok := p.fileFor(other)
		if !ok {
			continue
		}
		if filepath.Ext(path) == ".scm" {
			var err error
			if path, err = w.withPreamble(p, other); err != nil {
				return nil, err
			}
		}
		command := slices.Concat([]string{other.name}, other.flags, []string{path})
		entrants = append(entrants, entrant{name: other.name, command: command})
	}
	return entrants, nil
}

// withPreamble copies a portable program, after the few lines that adapt a peer to it.
func (w workspace) withPreamble(p program, other peer) (string, error) {
	preamble, err := os.ReadFile(filepath.Join(w.root, "bench", "preambles", other.name+".scm"))
	if err != nil {
		return "", err
	}
	return w.write(p.name+"-"+other.name+".scm", string(preamble)+p.text)
}

func (w workspace) write(name, text string) (string, error) {
	path := filepath.Join(w.scratch, name)
	return path, os.WriteFile(path, []byte(text), 0o600)
}
