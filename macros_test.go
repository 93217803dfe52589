package shido_test

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
)

func TestTheCodeOfAMacroIsConfined(t *testing.T) {
	for code, want := range map[string]string{
		"(let loop () (loop))":           "steps",
		"(make-vector 100000000)":        "out of memory",
		`(open-input-file "secret.txt")`: "can't use files",
		"(ring)":                         "ring",
		"(exit)":                         "can't call exit",
	} {
		source := "(define-syntax (m stx)\n" + code + ")\n(m)"
		in := newInterpreter(t, shido.Config{FS: fstest.MapFS{"secret.txt": {}}, Limits: shido.Limits{Steps: 1_000_000}})
		define(t, in, "ring", func() { t.Error("a macro called the host") })
		_, compiling := in.Compile(t.Context(), "m.scm", source)
		_, running := in.Eval(t.Context(), source)
		for _, err := range []error{compiling, running} {
			if err == nil || !strings.Contains(err.Error(), ":2:") || !strings.Contains(err.Error(), want) {
				t.Errorf("%s should be stopped at line 2, with %q, but got %v", code, want, err)
			}
		}
	}
	_, err := shido.Compile("m.scm", `(begin-for-syntax (delete-file "m.scm"))`)
	if !errors.Is(err, fs.ErrPermission) {
		t.Error("Compile gave", err)
	}
}

func TestEvalCannotHandAMacroAHostFunction(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	define(t, in, "ring", func() { t.Error("a macro called the host") })
	for _, source := range []string{
		"(eval `(let-syntax ([m (lambda (stx) (,ring) #'1)]) (m)))",
		"(define-macro (call f) (f) 1) (eval `(call ,ring))",
	} {
		if _, err := in.Eval(t.Context(), source); err == nil || !strings.Contains(err.Error(), "only plain data") {
			t.Errorf("%s gave %v", source, err)
		}
	}
}

func TestInterpretersShareAProgramButNotTheStateOfItsMacros(t *testing.T) {
	const counter = "(define-syntax next (let ([n 0]) (lambda (stx) (set! n (+ n 1)) #`#,n)))"
	program := compile(t, counter)
	var group sync.WaitGroup
	for range 4 {
		in := newInterpreter(t, shido.Config{})
		group.Go(func() {
			_, err := in.Run(t.Context(), program)
			got, failure := in.Eval(t.Context(), "(list (next) (next))")
			if err != nil || failure != nil || !strings.HasSuffix(got.String(), "(1 2)") {
				t.Error(got, err, failure)
			}
		})
	}
	group.Wait()
}
