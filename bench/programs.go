package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A program is NAME.scm, in portable Scheme, or NAME.rkt. NAME.lua, where there
// is one, does the same work in Lua.
type program struct {
	name string
	path string
	text string
}

// exclusionPrefix starts a line that names the peers to leave out of a program.
const exclusionPrefix = ";; Not for:"

// choosePrograms reads the named programs, or with no names all of them, and
// says whether the start-up comparison is wanted too.
func choosePrograms(dir string, names []string) (chosen []program, withStartup bool, err error) {
	all, err := readPrograms(dir)
	if err != nil || len(names) == 0 {
		return all, true, err
	}
	for _, name := range names {
		index := slices.IndexFunc(all, func(p program) bool { return p.name == name })
		switch {
		case name == startupName:
			withStartup = true
		case index < 0:
			return nil, false, fmt.Errorf("no program in %s is called %q", dir, name)
		default:
			chosen = append(chosen, all[index])
		}
	}
	return chosen, withStartup, nil
}

func readPrograms(dir string) ([]program, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var programs []program
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if extension != ".scm" && extension != ".rkt" {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		programs = append(programs, program{
			name: strings.TrimSuffix(entry.Name(), extension),
			path: path,
			text: string(text),
		})
	}
	return programs, nil
}

// fileFor finds the version of the program that a peer can run.
func (p program) fileFor(other peer) (path string, ok bool) {
	if p.excludes(other.name) {
		return "", false
	}
	stem := strings.TrimSuffix(p.path, filepath.Ext(p.path))
	for _, extension := range other.extensions {
		if _, err := os.Stat(stem + extension); err == nil {
			return stem + extension, true
		}
	}
	return "", false
}

func (p program) excludes(peerName string) bool {
	for line := range strings.Lines(p.text) {
		if names, found := strings.CutPrefix(line, exclusionPrefix); found {
			return slices.Contains(strings.Fields(names), peerName)
		}
	}
	return false
}
