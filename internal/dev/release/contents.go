package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/dev/recipe"
)

// An entry is one file of an archive.
type entry struct {
	path string
	mode fs.FileMode
	data []byte
}

// besideTheProgram is the manual, and what it links to.
var besideTheProgram = []string{"README.md", "LICENSE", "docs", "examples", "prelude/sudoku.scm"}

func contents(version, system, processor string) ([]entry, error) {
	target := append(recipe.Variables(), "GOOS="+system, "GOARCH="+processor)
	program, err := build(version, target)
	if err != nil {
		return nil, err
	}
	notices, err := licences(target)
	if err != nil {
		return nil, err
	}
	name := "shido"
	if system == "windows" {
		name += ".exe"
	}
	documents, err := readAll(os.DirFS("."), besideTheProgram)
	return append([]entry{{name, 0o755, program}, {"LICENSE-libraries.txt", 0o644, notices}}, documents...), err
}

func build(version string, target []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "shido-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "shido")
	if _, err := run(target, "go", recipe.Arguments(version, path)...); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// licences gathers the notices that Go and the linked libraries ask to go with a binary.
func licences(target []string) (notices []byte, err error) {
	const nameAndFolder = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	listing, err := run(target, "go", "list", "-deps", "-f", nameAndFolder, "./cmd/shido")
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		name, folder, _ := strings.Cut(line, " ")
		paths, _ := fs.Glob(os.DirFS(folder), "[Ll][Ii][Cc][Ee][Nn]*")
		for _, path := range paths {
			text, err := os.ReadFile(filepath.Join(folder, path))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "== %s\n\n%s\n", name, text)
		}
	}
	return notices, nil
}

// readAll reads the files at and under some paths, less what Racket and editors leave there.
func readAll(folder fs.FS, roots []string) (entries []entry, err error) {
	for _, root := range roots {
		err := fs.WalkDir(folder, root, func(path string, d fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case d.IsDir() && d.Name() == "compiled":
				return fs.SkipDir
			case d.IsDir() || strings.HasPrefix(d.Name(), ".") || strings.HasSuffix(path, "~"):
				return nil
			}
			data, err := fs.ReadFile(folder, path)
			entries = append(entries, entry{path, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}
