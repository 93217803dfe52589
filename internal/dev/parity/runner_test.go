package parity

import (
	"cmp"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// An outcome is what one piece of code printed under each implementation.
type outcome struct{ shido, racket string }

// separator is printed before each piece, since all of them share one run.
const separator = "\n;;; next ;;;\n"

func needRacket(t *testing.T) {
	t.Helper()
	if os.Getenv("SHIDO_RACKET") == "" {
		t.Skip("set SHIDO_RACKET=1 to compare with an installed Racket")
	}
	t.Parallel()
}

func newRandom(t *testing.T) *rand.Rand {
	t.Helper()
	return randomFor(t, "")
}

// randomFor gives each name a stream of its own, so that a new name changes no other's cases.
func randomFor(t *testing.T, name string) *rand.Rand {
	t.Helper()
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("SHIDO_SEED"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
}

// runBoth joins a header and pieces of code into a module, and runs it once under each implementation.
func runBoth(t *testing.T, header string, pieces []string) []outcome {
	t.Helper()
	module := moduleOf(header, pieces)
	fromShido := split(t, "shido", pieces, module, runShido)
	fromRacket := split(t, "Racket", pieces, module, runRacket)
	outcomes := make([]outcome, len(pieces))
	for i := range outcomes {
		outcomes[i] = outcome{fromShido[i], fromRacket[i]}
	}
	return outcomes
}

func moduleOf(header string, pieces []string) string {
	var module strings.Builder
	module.WriteString(header)
	for _, piece := range pieces {
		module.WriteString("\n(display " + strconv.Quote(separator) + ")\n" + piece)
	}
	return module.String()
}

// A runner runs the module at a path, and gives its output and the report of its error.
type runner func(t *testing.T, path string) (output, failure string)

func inScratchFolder(t *testing.T, module string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.rkt")
	if err := os.WriteFile(path, []byte(module), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func split(t *testing.T, who string, pieces []string, module string, run runner) []string {
	t.Helper()
	output, failure := run(t, inScratchFolder(t, module))
	outputs := strings.Split(output, separator)[1:]
	if failure != "" || len(outputs) != len(pieces) {
		t.Fatalf("%s stopped in piece %d of %d:\n%s\n%s", who, len(outputs), len(pieces), pieces[max(len(outputs)-1, 0)], failure)
	}
	return outputs
}

func runRacket(t *testing.T, path string) (output, failure string) {
	return runTool(t, path, "racket")
}

func runTool(t *testing.T, path, tool string, arguments ...string) (output, failure string) {
	var stderr strings.Builder
	racket := exec.CommandContext(t.Context(), tool, append(arguments, path)...)
	racket.Dir, racket.Stderr = filepath.Dir(path), &stderr
	stdout, err := racket.Output()
	if err != nil {
		failure = err.Error() + "\n" + stderr.String()
	}
	return string(stdout), failure
}

func runShido(t *testing.T, path string) (output, failure string) {
	folder := filepath.Dir(path)
	system, err := files.Writable(files.ReadOnly(os.DirFS(folder)), folder)
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	session := engine.New(engine.Config{
		Host: native.Host{Stdout: &stdout, Files: system}, Limits: meter.Limits{Steps: 100_000_000}, PrintResults: true,
	})
	err = session.Do(t.Context(), func() error {
		file, err := session.Open(filepath.Base(path))
		if err == nil {
			_, err = session.RunFile(file, "main")
		}
		return err
	})
	if err != nil {
		report.Write(&stderr, report.Explain(err, session), report.Style{})
	}
	return stdout.String(), stderr.String()
}
