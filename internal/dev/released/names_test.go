package released

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
	_ "github.com/shido-scheme/shido/builtins/pictures" // for their names
	"github.com/shido-scheme/shido/internal/engine"
)

// A released name is a line such as "value car" or "form lambda".
func TestSchemeNames(t *testing.T) {
	t.Parallel()
	names := promised(t, "names.txt", func() (lines []string) {
		for _, entry := range engine.Library().Entries() {
			lines = append(lines, map[bool]string{false: "value ", true: "form "}[entry.IsForm]+entry.Name)
		}
		return lines
	})
	for _, header := range []string{"", "#lang racket/base\n", "#lang scheme\n", "#lang sicp\n"} {
		for _, line := range names {
			kind, name, _ := strings.Cut(line, " ")
			in, err := shido.New(shido.Config{})
			if err != nil {
				t.Fatal(err)
			}
			program, err := shido.Compile("name.rkt", header+"(void "+name+")")
			if err == nil {
				_, err = in.Run(t.Context(), program)
			}
			// A form is no value, but it must be known for what it is.
			if err != nil && (kind == "value" || strings.Contains(err.Error(), "not defined") || strings.Contains(err.Error(), "shido")) {
				t.Errorf("%s%s: %v", header, line, err)
			}
		}
	}
}

// A released line is a library's path and then a name that it exports.
func TestLibraryNames(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, path := range engine.Library().Syntax.Paths() {
		module, err := engine.Library().Syntax.Module(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range module.Exports() {
			if !strings.HasPrefix(name.String(), "%") {
				lines = append(lines, path+" "+name.String())
			}
		}
	}
	expectKept(t, "libraries.txt", lines)
}
