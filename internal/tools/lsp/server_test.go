package lsp

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
)

func framed(bodies ...string) (text string) {
	for _, body := range bodies {
		text += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return text
}

const (
	initialize = `{"id":1,"method":"initialize","params":{}}`
	openA      = `{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","text":"(car 1"}}}`
	hoverA     = `{"id":"h","method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":1}}}`
)

func TestFaultyMessagesDoNotEndIt(t *testing.T) {
	in := framed(`{"id":0,"method":"shutdown"}`, initialize, `{"id":2,`, `[]`, `{"id":3,"method":"no"}`, `{"method":"no"}`,
		`{"id":4,"method":"textDocument/hover","params":7}`, `{"id":5,"method":"textDocument/hover","params":{}}`, `{"id":9,"result":null}`) +
		"no header\r\n\r\n{}" + "Content-Length: x\r\n\r\n" + "Content-Length: 99999999999\r\n\r\n" + "Content-Length: 2\r\n\r\n{\"id\":6}" +
		framed(openA, hoverA, `{"id":7,"method":"shutdown"}`, hoverA, `{"method":"exit"}`)
	var out bytes.Buffer
	if !Serve(t.Context(), strings.NewReader(in), &out, files.None(), "") {
		t.Error("the end was not orderly")
	}
	rest := out.String()
	for _, want := range []string{"-32002", "capabilities", "-32700", "-32600", "-32601", "-32602", "-32602", "-32700", "-32700", "-32700", "(car pair)", `"result":null`, "-32600"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("no %s in its turn in\n%s", want, &out)
		}
	}
	if Serve(t.Context(), strings.NewReader(framed(initialize)+"Content-Length: 9\r\n\r\n{"), io.Discard, files.None(), "") {
		t.Error("an editor that went away did not shut down")
	}
}

// A heldWriter keeps the server at its first answer until the gate opens.
type heldWriter struct {
	bytes.Buffer
	gate chan struct{}
}

func (w *heldWriter) Write(data []byte) (int, error) {
	<-w.gate
	return w.Buffer.Write(data)
}

// Read opens the gate when all the messages before it have been taken in.
func (w *heldWriter) Read([]byte) (int, error) {
	close(w.gate)
	return 0, io.EOF
}

func TestACancelledRequestIsAnswered(t *testing.T) {
	out := &heldWriter{gate: make(chan struct{})}
	in := framed(initialize, openA, hoverA, `{"method":"$/cancelRequest","params":{"id":"h"}}`, strings.Replace(hoverA, `"h"`, "8", 1))
	Serve(t.Context(), io.MultiReader(strings.NewReader(in), out), out, files.None(), "")
	if _, after, _ := strings.Cut(out.String(), "-32800"); !strings.Contains(after, "(car pair)") {
		t.Error("got", out.String())
	}
}

func TestCancelledDiagnosisIsMadeUpFor(t *testing.T) {
	e := newEditor(t)
	e.server.Handle(t.Context(), []byte(openA))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	e.server.Diagnose(cancelled)
	expect(t, "when cancelled", len(e.published), "0")
	e.server.Diagnose(t.Context())
	expect(t, "afterwards", len(e.published["untitled:a"]), "1")
}

func TestPaths(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///c%3A/My%20Work/%C3%A9.rkt": "C:/My Work/é.rkt",
		"file:///C:/My Work/é.rkt":          "C:/My Work/é.rkt",
		"file://server/share/a%23b%25.rkt":  "//server/share/a#b%.rkt",
		"file://localhost/home/a.rkt":       "/home/a.rkt",
	} {
		expect(t, uri, slashPath(uri, true), want)
		expect(t, "there and back", slashPath(fileURI(want), true), want)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(framed(initialize, openA, hoverA))
	f.Add(framed(initialize, openA, `{"method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:a"},
		"contentChanges":[{"text":"x","range":{"start":{"line":9,"character":-1},"end":{"line":-2}}}]}}`))
	f.Fuzz(func(t *testing.T, in string) {
		var out bytes.Buffer
		if Serve(t.Context(), strings.NewReader(in), &out, files.None(), ""); strings.Contains(out.String(), "internal error in shido") {
			t.Error(&out)
		}
	})
}

// FuzzRequests asks everything at one place of a text. The editor fails at an internal error.
func FuzzRequests(f *testing.F) {
	for cut := 0; cut < len(sample); cut += 41 {
		f.Add(sample[:cut], uint(cut))
		f.Add(sample[:cut]+sample[min(cut+9, len(sample)):], uint(cut/2))
	}
	f.Fuzz(func(t *testing.T, text string, cursor uint) {
		cursor = min(cursor, uint(len(text)))
		e := newEditor(t).open("a.rkt", strings.ToValidUTF8(text[:cursor]+"‸"+text[cursor:], ""))
		for method := range strings.FieldsSeq(`codeAction hover signatureHelp completion definition references documentHighlight
			prepareRename rename documentSymbol formatting onTypeFormatting semanticTokens/full`) {
			ask[any](e, method, "newName", "other")
		}
	})
}

const sample = `#lang racket
(provide (rename-out [area size]))
(struct box (w h)) ; "é😀"
#| Twice. |#
(define-syntax-rule (twice e) (begin e e))
(define (area b #:scale [k 1] . rest)
  (let loop ([n (box-w b)])
    (match n [0 '(a ,b)] [_ (twice (loop (- n k)))])))
`
