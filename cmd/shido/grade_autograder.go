package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/shido-scheme/shido/internal/tools/grade/autograder"
)

func (a *app) autograderCommand() *cobra.Command {
	var output, binary string
	command := &cobra.Command{
		Use:   "autograder RUBRIC",
		Short: "Pack a rubric into a Gradescope autograder",
		Long: "autograder checks a rubric, and writes a zip to upload to Gradescope. The zip holds\n" +
			"the rubric, its reference, and a shido for Linux on x86-64.",
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) != 1 {
				return errors.New("autograder needs one rubric")
			}
			return a.packAutograder(paths[0], binary, output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "autograder.zip", "write to `FILE`")
	command.Flags().StringVar(&binary, "binary", "", "the `FILE` of a shido for Linux on x86-64 (default this program)")
	return command
}

func (a *app) packAutograder(rubricPath, binary, output string) (err error) {
	ctx, stop := a.interruptible()
	defer stop()
	assignment, err := a.openAssignment(ctx, rubricPath, false)
	if err != nil {
		return err
	}
	if binary == "" {
		if binary, err = os.Executable(); err != nil {
			return err
		}
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return cannotOpen(binary, err)
	}
	if !autograder.RunsOnGradescope(program) {
		return fmt.Errorf("Gradescope needs a shido for Linux on x86-64, and %s is not one. In shido's source folder, run "+ //nolint:staticcheck // a proper name
			"`CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o shido-linux ./cmd/shido`, and then add --binary shido-linux", binary)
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
	fmt.Fprintf(a.stdout, "wrote %s: upload it on Gradescope's Configure Autograder page\n", output)
	return nil
}
