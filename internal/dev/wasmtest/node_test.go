package wasmtest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// hangGuard only turns a hang into a failure.
const hangGuard = 2 * time.Minute

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, text)
	}
	return strings.TrimSpace(string(text))
}

// underNode builds a program as the editor is built, and gives what it prints.
func underNode(t *testing.T, pkg string) string {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("this needs Node")
	}
	program := filepath.Join(t.TempDir(), "program.wasm")
	output(t, exec.CommandContext(t.Context(), "go", "run", "../wasmbuild", program, pkg))
	runner := filepath.Join(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")

	ctx, cancel := context.WithTimeout(t.Context(), hangGuard)
	defer cancel()
	node := exec.CommandContext(ctx, "node", runner, program)
	node.Env = []string{} // the runner has little room for it
	return output(t, node)
}

func TestEndlessProgramsStop(t *testing.T) {
	report := underNode(t, "./testdata/stop")
	if t.Log("\n" + report); strings.Count(report, "stopped: ") != 7 {
		t.Error("not every program was stopped")
	}
}

func TestRewrittenFunctionsResume(t *testing.T) {
	const want = `goroutines in nested loops: 2025
a growing stack: 50005000
a loop with two ways in: bcabcabc
recovered: 3 of 3
a switch in a loop: 1234567890
the program waited for every collection: true`
	if got := underNode(t, "./testdata/resume"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
