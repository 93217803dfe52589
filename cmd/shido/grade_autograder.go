package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade/autograder"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

func (a *app) autograderCommand() *cobra.Command {
	var output, binary string
	command := &cobra.Command{
		Use:   "autograder RUBRIC",
		Short: "Pack a rubric into a Gradescope autograder",
		Long: "autograder checks a rubric, and writes a zip to upload to Gradescope. The zip holds " +
			"the rubric, its reference, and a static shido for Linux on x86-64.",
		Example: "  shido autograder rubric.scm",
		Args:    takes(1, 1, "one rubric"),
		RunE:    func(_ *cobra.Command, paths []string) error { return a.packAutograder(paths[0], binary, output) },
	}
	command.Flags().StringVarP(&output, "output", "o", "autograder.zip", "write to `FILE`")
	command.Flags().StringVar(&binary, "binary", "", "the `FILE` of a static shido for Linux on x86-64 (default this program, or one built from its source)")
	return command
}

func (a *app) packAutograder(rubricPath, binary, output string) error {
	ctx, stop := a.interruptible()
	defer stop()
	assignment, err := a.openAssignment(ctx, rubricPath, marking.Options{})
	if err != nil {
		return err
	}
	program, err := a.staticShido(ctx, binary)
	if err != nil {
		return err
	}
	var flags []string
	if a.strict {
		flags = append(flags, "--strict")
	}
	if a.language.chosen != nil {
		flags = append(flags, "--lang="+a.language.chosen.Name)
	}
	pack := func(w io.Writer) error { return autograder.Pack(w, assignment, program, flags) }
	if err := a.writeOutput(output, pack, append(teacherFiles(assignment), binary)...); err != nil || isStandardOutput(output) {
		return err
	}
	fmt.Fprintf(a.stdout, "Wrote the autograder to %s. Upload it on Gradescope's Configure Autograder page.\n", output)
	return nil
}

// staticShido reads the binary that was named, or else this one. If this one won't do, it tries to build another.
// One that needs the C library is the last resort.
func (a *app) staticShido(ctx context.Context, named string) ([]byte, error) {
	self, _ := os.Executable() // without it, the read fails
	path := cmp.Or(named, self)
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	unfit := autograder.CheckProgram(program)
	if unfit == nil {
		return program, nil
	}
	if named == "" {
		if folder := findSource(ctx, self); folder != "" {
			a.say(source.Note, "this shido %v, so a static one is being built from %s", unfit, folder)
			built, err := buildStatic(ctx, folder)
			if err == nil || ctx.Err() != nil {
				return built, err
			}
			a.say(source.Warning, "%v", err)
		}
	}
	const remedy = "Take the release for Linux on x86-64, or in shido's source folder run " +
		"`CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o shido-linux ./cmd/shido`, and then add --binary shido-linux"
	if !errors.Is(unfit, autograder.ErrDynamic) {
		return nil, fmt.Errorf("the autograder needs a static shido, and %s %w. %s", path, unfit, remedy)
	}
	a.say(source.Warning, "%s %v, so the autograder will not start on an older image of Gradescope's. %s", path, unfit, remedy)
	return program, nil
}

// findSource asks Go for this command's source: where it was built, beside the binary, or here. It may give "".
func findSource(ctx context.Context, self string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	for _, near := range []string{filepath.Dir(thisFile), filepath.Dir(self), "."} {
		command := exec.CommandContext(ctx, "go", "list", "-find", "-f", "{{.Dir}}", "github.com/shido-scheme/shido/cmd/shido")
		command.Dir = near
		if folder, err := command.Output(); err == nil {
			return strings.TrimSpace(string(folder))
		}
	}
	return ""
}

func buildStatic(ctx context.Context, sourceFolder string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "shido")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "shido")
	command := exec.CommandContext(ctx, "go", "build", "-buildmode=exe", "-buildvcs=false", "-ldflags=-s", "-o", built, ".")
	command.Dir, command.Env = sourceFolder, append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH=amd64", "GOAMD64=v1")
	if output, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	return os.ReadFile(built)
}
