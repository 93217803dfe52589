package engine_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
)

func startTask(t *testing.T, session *engine.Session, program string) *engine.Task {
	t.Helper()
	task := session.Start(t.Context(), func() error {
		_, err := session.RunFile(&source.File{Name: "task.rkt", Text: program})
		return err
	})
	t.Cleanup(task.Stop)
	return task
}

func atOnce() bool { return true }

func TestSlicesChangeNothing(t *testing.T) {
	const program = `#lang racket
		(struct slow (n) #:property prop:custom-write (λ (s out mode) (write (for/sum ([i (slow-n s)]) i) out)))
		(define (depth n) (if (= n 0) (let/cc k (k 0)) (+ 1 (depth (- n 1)))))
		(list (depth 50000) (slow 10000) (equal? (range 10000) (range 10000)))`
	inSlices := func(enough func() bool) (output string, steps int64, slices int) {
		var text strings.Builder
		session := engine.New(engine.Config{Host: native.Host{Stdout: &text}, PrintResults: true})
		task := startTask(t, session, program)
		for task.Resume(enough) != engine.Done {
			slices++
		}
		if task.Err() != nil {
			t.Fatal(task.Err())
		}
		return text.String(), session.Steps(), slices
	}
	whole, wholeSteps, _ := inSlices(nil)
	sliced, steps, slices := inSlices(atOnce)
	if whole != "'(50000 49995000 #t)\n" || sliced != whole || steps != wholeSteps || slices < int(steps/4096) {
		t.Errorf("%q in %d steps, but %q in %d steps and %d slices", whole, wholeSteps, sliced, steps, slices)
	}
}

func TestAPausedTaskStops(t *testing.T) {
	for _, slices := range []int{0, 1, 50} {
		session := engine.New(engine.Config{})
		task := startTask(t, session, "(let forever () (with-handlers ([void void]) (forever)))")
		for range slices {
			if state := task.Resume(atOnce); state != engine.Paused {
				t.Fatal(state, task.Err())
			}
		}
		if task.Stop(); !errors.Is(task.Err(), context.Canceled) || session.Busy() {
			t.Errorf("after %d slices: %v", slices, task.Err())
		}
		if next := startTask(t, session, "(+ 1 2)"); next.Resume(nil) != engine.Done || next.Err() != nil {
			t.Errorf("the next task: %v", next.Err())
		}
	}
}

// typing is a standard input that is filled between slices, as a page would.
type typing struct {
	io.Reader
	typed bytes.Buffer
	task  *engine.Task
}

// Wait implements port.Waiter.
func (in *typing) Wait(context.Context) (err error) {
	for in.typed.Len() == 0 && err == nil {
		err = in.task.Wait()
	}
	return err
}

func TestATaskWaitsForInput(t *testing.T) {
	var output strings.Builder
	input := new(typing)
	input.Reader = &input.typed
	session := engine.New(engine.Config{Host: native.Host{Stdin: input, Stdout: &output}})
	input.task = startTask(t, session, `(let ask () (display "name? ") (printf "hello ~a. " (read-line)) (ask))`)
	for _, line := range []string{"", "Ada\n", "Al", "an\n"} {
		input.typed.WriteString(line)
		if state := input.task.Resume(nil); state != engine.Waiting {
			t.Fatal(state, input.task.Err())
		}
	}
	input.task.Stop()
	if want := "name? hello Ada. name? hello Alan. name? "; output.String() != want || !errors.Is(input.task.Err(), context.Canceled) {
		t.Errorf("got %q and %v, want %q", &output, input.task.Err(), want)
	}
}
