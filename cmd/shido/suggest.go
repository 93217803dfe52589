package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/diagnose/hint"
)

// suggest gives back err. If it is about a file that does not exist, it adds what the name may have meant.
func suggest(root *cobra.Command, err error) error {
	if file := new(fileError); errors.As(err, &file) {
		if _, problem := os.Stat(file.path); errors.Is(problem, fs.ErrNotExist) {
			file.hint = meantBy(root, file.path)
		}
	}
	return err
}

func meantBy(root *cobra.Command, path string) string {
	switch {
	case strings.HasPrefix(path, "(") && strings.HasSuffix(path, ")"):
		return "to evaluate an expression, put -e before it"
	case path == "run":
		return "to run a file, give just its name: shido FILE"
	}
	var known []string
	for _, command := range root.Commands() {
		known = append(known, command.Name())
	}
	folder, name := filepath.Split(path)
	neighbours, _ := os.ReadDir(filepath.Clean(folder)) // with none, there is less to suggest
	for _, neighbour := range neighbours {
		if other := neighbour.Name(); stem(other) == stem(name) && !neighbour.IsDir() && isProgram(other) {
			return "did you mean " + folder + other + "?"
		}
		known = append(known, folder+neighbour.Name())
	}
	return hint.Spelling(path, known)
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

func isProgram(name string) bool { return filepath.Ext(name) == ".rkt" || filepath.Ext(name) == ".scm" }
