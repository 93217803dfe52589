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

// notCommands are words that other programs take as commands.
var notCommands = map[string]string{
	"run":     "to run a file, give just its name: shido FILE",
	"repl":    "for the REPL, type just shido",
	"version": "for the version, type shido --version",
}

// meantBy says what the name of a file that does not exist may have meant, if anything.
func meantBy(command *cobra.Command, file *fileError) string {
	path := file.path
	switch _, err := os.Stat(path); {
	case !errors.Is(err, fs.ErrNotExist) || file.verb != "open":
		return ""
	case strings.HasPrefix(path, "(") && strings.HasSuffix(path, ")") && command.Flags().Lookup("eval") != nil:
		return "to evaluate an expression, put -e before it"
	case !command.HasParent() && notCommands[path] != "":
		return notCommands[path]
	}
	var known []string
	for _, inner := range command.Commands() {
		known = append(known, inner.Name())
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
