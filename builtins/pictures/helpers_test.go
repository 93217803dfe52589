package pictures_test

import (
	"context"
	"strings"
	"testing"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

const header = "#lang racket (require 2htdp/image 2htdp/universe lang/posn)\n"

// run gives all that a program prints, notes and the report of its error too.
func run(tb testing.TB, config engine.Config, program string) (output string, err error) {
	tb.Helper()
	return runFile(tb.Context(), config, &source.File{Name: "main.rkt", Text: header + program})
}

func runFile(ctx context.Context, config engine.Config, file *source.File) (output string, err error) {
	var printed strings.Builder
	config.Host.Stdout, config.Host.Stderr, config.PrintResults = &printed, &printed, true
	session := engine.New(config)
	err = session.Do(ctx, func() error {
		_, err := session.RunFile(file, "test")
		return err
	})
	if err != nil {
		report.Write(&printed, report.Explain(err, session), report.Style{})
	}
	return strings.TrimSpace(printed.String()), err
}

func expect(t *testing.T, config engine.Config, program, want string) {
	t.Helper()
	if got, _ := run(t, config, program); got != want {
		t.Errorf("%s\n got %s\nwant %s", program, got, want)
	}
}

func expectFailure(t *testing.T, config engine.Config, program, part string) {
	t.Helper()
	if got, err := run(t, config, program); err == nil || !strings.Contains(got, part) {
		t.Errorf("%s\n got %s\nwant a failure with %q", program, got, part)
	}
}
