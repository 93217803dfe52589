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

func TestEndlessProgramsStop(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("this needs Node")
	}
	program := filepath.Join(t.TempDir(), "stop.wasm")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./testdata/stop")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	output(t, exec.CommandContext(t.Context(), "go", "run", "../wasmjumps", program))
	runner := filepath.Join(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")

	ctx, cancel := context.WithTimeout(t.Context(), hangGuard)
	defer cancel()
	node := exec.CommandContext(ctx, "node", runner, program)
	node.Env = []string{} // the runner has little room for it
	report := output(t, node)
	if t.Log("\n" + report); strings.Count(report, "stopped: ") != 7 {
		t.Error("not every program was stopped")
	}
}
