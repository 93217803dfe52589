package shido_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the import rule: a package imports only from its own layer and those before it.
var layers = []string{
	"internal/base", "internal/data", "internal/read", "lexer", "parser", "builtins", "prelude", "internal/lang",
	"eval", "internal/diagnose", "internal/engine", ".", "internal/tools", "cmd", "examples", "internal/dev", "bench",
}

func TestImportsFollowTheLayers(t *testing.T) {
	t.Parallel()
	const module = "github.com/shido-scheme/shido"
	layerOf := func(path string) int {
		folder := strings.TrimPrefix(path+"/", module+"/")
		return slices.IndexFunc(layers, func(layer string) bool {
			return strings.HasPrefix(folder, layer+"/") || layer == "." && folder == ""
		})
	}
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil || len(listing) == 0 {
		t.Fatal("go list failed:", err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) > layerOf(paths[0]) {
				t.Errorf("%s imports %s, from a later layer", paths[0], imported)
			}
		}
	}
}
