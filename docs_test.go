package shido_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestEmbeddingPage builds the manual's Go code in a module of its own. The
// comment after each Println is what that line prints.
func TestEmbeddingPage(t *testing.T) {
	page, err := os.ReadFile("docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	const restOfPage = "// The rest of this page goes here."
	program := restOfPage
	for i, block := range regexp.MustCompile("(?ms)^```go\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		if strings.HasPrefix(block[1], "type ") { // declarations, which go after main
			program += block[1]
			continue
		}
		if strings.HasPrefix(block[1], "import ") {
			program = strings.Replace(program, "import (", block[1]+"import (", 1)
			continue
		}
		if i == 0 { // it is the first that a reader copies, so it must stand alone
			goCommand(t, outsideModule(t, block[1]), "vet", ".")
		} else {
			block[1] += restOfPage
		}
		program = strings.Replace(program, restOfPage, block[1], 1)
	}
	var want strings.Builder
	for _, line := range regexp.MustCompile(`fmt\.Println\(.*\) // (.*\n)`).FindAllStringSubmatch(program, -1) {
		want.WriteString(line[1])
	}

	module := outsideModule(t, program)
	compareLines(t, goCommand(t, module, "run", "."), want.String())
	for _, linked := range strings.Fields(goCommand(t, module, "list", "-deps")) {
		if regexp.MustCompile(`readline|cobra|pflag|x/term|^os/exec$|^net$|internal/tools/repl$`).MatchString(linked) {
			t.Errorf("an embedder links %s", linked)
		}
	}
}

// outsideModule makes a module that imports this checkout, and gives its folder.
func outsideModule(t *testing.T, program string) string {
	t.Helper()
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	// With the checkout's own requirements and sums, nothing needs to be fetched.
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), content, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "main.go"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	const path = "github.com/shido-scheme/shido"
	goCommand(t, folder, "mod", "edit", "-module=example.com/embedder", "-require="+path+"@v0.0.0", "-replace="+path+"="+checkout)
	return folder
}

func goCommand(t *testing.T, folder string, args ...string) string {
	t.Helper()
	var problems strings.Builder
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Stderr = folder, &problems
	command.Env = append(command.Environ(), "GOWORK=off")
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &problems)
	}
	return string(output)
}
