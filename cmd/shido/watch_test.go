//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const awaitsSave = "waiting for a save"

// save replaces a file as most editors do, by renaming a new one over it.
func save(t *testing.T, path, text string) {
	t.Helper()
	draft := filepath.Join(filepath.Dir(path), ".draft")
	if err := os.WriteFile(draft, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(draft, path); err != nil {
		t.Fatal(err)
	}
}

func TestWatchRunsAgainAtEachSave(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	main, library := filepath.Join(folder, "main.rkt"), filepath.Join(folder, "lib.rkt")
	save(t, main, `#lang racket
		(require "lib.rkt")
		(display-to-file "x" "log" #:exists 'append)
		(printf "run ~a: " (string-length (file->string "log")))
		(answer)`)
	provide := func(body string) { save(t, library, "#lang racket (provide answer) (define (answer) "+body+")") }
	c := startConsole(t, consoleSetup{args: []string{"--watch", main}})
	c.await("failed with status 1; " + awaitsSave) // what it requires is missing

	provide("(let loop () (loop))")
	c.await("run 1: ")
	provide("(read-line)")
	c.await("lib.rkt changed")
	c.await("run 2: ")
	provide("(string-upcase (read-line))")
	c.await("run 3: ")
	c.press("typed\r")
	c.await("\"TYPED\"\r\n; done; " + awaitsSave) // the run that was stopped took none of it

	provide("(exit 7)")
	c.await("run 4: \r\n; failed with status 7")
	c.expectExit(ctrlC, statusInterrupted)
}

func TestWatchSeesNewFilesInAFolder(t *testing.T) {
	t.Parallel()
	for command, report := range map[string]string{"test": "1 test, 1 failure", "check": "b.scm:1:2: error"} {
		folder := t.TempDir()
		save(t, filepath.Join(folder, "a.scm"), "")
		c := startConsole(t, consoleSetup{args: []string{command, "--watch", folder}})
		c.await("done; " + awaitsSave)
		save(t, filepath.Join(folder, "b.scm"), "(oops)")
		c.await(report)
		c.await(awaitsSave)
		if err := os.Remove(filepath.Join(folder, "b.scm")); err != nil {
			t.Fatal(err)
		}
		c.await("done; " + awaitsSave)
		c.expectExit(ctrlC, statusInterrupted)
	}
}

func TestTerminalEditAndReload(t *testing.T) {
	t.Parallel()
	// This editor shows its line, and makes what is typed into it the new file.
	editor := filepath.Join(t.TempDir(), "vi")
	save(t, editor, "#!/bin/sh\nfor file; do :; done; echo \"editing at ${1%%/*}.\"; read -r text; printf '\\n%s\\n' \"$text\" > \"$file\"\n")
	c := openConsole(t, consoleSetup{env: []string{"EDITOR=" + editor}})
	edit := func(command, line, text, screen string) {
		t.Helper()
		c.press(command + "\r")
		c.await("editing at " + line + ".")
		c.expectPart(text+"\r", screen)
	}
	c.expectPart(",edit\r", "no file has been loaded yet")
	edit(",edit new.scm", "", "(define (f) 1)", "; loaded new.scm")
	edit(",edit f", "+2", "(define (f) (car 1))", "; loaded new.scm")
	c.expectPart("(f)\r", "new.scm:2:")
	edit(",edit", "+2", "(define (f) 2)", "; loaded new.scm")
	c.expectPart(",edit g\r", "none of your files defines g")

	save(t, filepath.Join(c.command.Dir, "new.scm"), "(define (f) 3)")
	c.expect("(f)\r", "> (f)\n; new.scm changed after loading; type ,reload\n2\n")
	c.expect("(f)\r", "> (f)\n2\n")
	save(t, filepath.Join(c.command.Dir, "new.scm"), "(define (f) 44)")
	if screen := c.send(",reload\r") + c.send("(f)\r"); strings.Contains(screen, "changed") || !strings.HasSuffix(screen, "\n44\n") {
		t.Errorf("after ,reload the screen has %q", screen)
	}
	save(t, filepath.Join(c.command.Dir, "lib.rkt"), "#lang racket\n(provide g)\n\n(define (g) 1)")
	edit(",edit top.rkt", "", `#lang racket (require "lib.rkt")`, "; loaded top.rkt")
	edit(",edit g", "+4", "#lang racket (provide g) (define (g) 55)", "; loaded top.rkt")
	c.expectPart("(g)\r", "\n55\n")
	c.expectExit(ctrlD, 0)
}
