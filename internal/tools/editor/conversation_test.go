package editor

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/shido-scheme/shido/internal/base/files"
)

// A client plays the page's part.
type client struct {
	*Conversation
	t     *testing.T
	heard chan message
	shown string // the output so far
}

func newClient(t *testing.T, folder fstest.MapFS) *client {
	c := &client{t: t, heard: make(chan message, 10_000)}
	c.Conversation = New(files.ReadOnly(folder), Rules{}, func(data []byte) {
		var m message
		_ = json.Unmarshal(data, &m) // what is not JSON is never awaited
		c.heard <- m
	})
	t.Cleanup(c.Close)
	return c
}

func (c *client) say(kind, body string) {
	c.Handle(fmt.Appendf(nil, `{"type": %q, "id": 1, "body": %s}`, kind, body))
}

// await gives the body and the error of the next message of a kind.
func (c *client) await(kind string) string {
	c.t.Helper()
	for {
		select {
		case m := <-c.heard:
			var written output
			if m.Type == "output" && json.Unmarshal(m.Body, &written) == nil {
				c.shown += written.Text
			}
			if m.Type == kind {
				return string(m.Body) + m.Error
			}
		case <-time.After(time.Minute):
			c.t.Fatalf("no %s came, after %q", kind, c.shown)
		}
	}
}

func (c *client) expect(kind, body, reply, shown string) {
	c.t.Helper()
	c.shown = ""
	c.say(kind, body)
	if got := c.await("reply"); !strings.Contains(got, reply) || !strings.Contains(c.shown, shown) {
		c.t.Errorf("%s %s gave %.300s and showed %.300q; want %s and %q", kind, body, got, c.shown, reply, shown)
	}
}

func programOf(text string) string {
	return fmt.Sprintf(`{"main": "lab/a.rkt", "texts": {"lab/a.rkt": %q}}`, "#lang racket\n"+text)
}

func TestTheREPLIsInsideTheProgram(t *testing.T) {
	c := newClient(t, fstest.MapFS{
		"lab/lib.rkt":  {Data: []byte("#lang racket (provide n) (define n 2)")},
		"lab/data.txt": {Data: []byte("beside")},
	})
	c.expect("run", programOf(`(require "lib.rkt") (define (f x) (* n x)) (file->string "data.txt")`), "{}", `"beside"`)
	c.expect("eval", `{"text": "(f 21)"}`, "{}", "42\n")
	c.expect("trace", `{"text": "(f 1)"}`, `"name":"f"`, "")
	c.expect("step", `{"text": "(f 1)"}`, `"rule":"`, "")
	c.expect("draw", `{"text": "(list 1)"}`, `│ 1 │`, "")
	c.expect("eval", `{"text": "(f 'a)"}`, `"failed":true`, "a.rkt:2:35: error:")
	c.expect("eval", `{"text": "(exit 3)"}`, `"failed":true`, "(exit 3)")
	c.expect("outline", `{"program": `+programOf("(define (g) (g))")+"}", `"recursive":true`, "")
	c.expect("test", programOf("(require rackunit)\n(check-true (if #t #f 'never))"), `"failures":1,"untested":[{"file":"a.rkt","from":[3,23],"to":[3,29]}]`, "a.rkt:3:1:")
}

func TestOutputArrivesWhole(t *testing.T) {
	c := newClient(t, nil)
	c.expect("run", programOf(`(display (make-string 9000 #\€))`), "{}", strings.Repeat("€", 9000))
	c.expect("run", programOf(`(require 2htdp/image) (list (circle 1 "solid" "red"))`), "{}", "(list \U000F0001)")
}

func TestInputWorldsAndStop(t *testing.T) {
	c := newClient(t, nil)
	c.say("run", programOf(`(display "? ") (string-length (read-line))`))
	c.await("asks")
	c.expect("input", `{"text": "λx\n"}`, "{}", "2")

	c.say("run", programOf(`(require 2htdp/image 2htdp/universe) (big-bang 0 [to-draw (λ (w) empty-image)] [on-key (λ (w k) (stop-with k))])`))
	c.await("frame")
	c.expect("event", `{"kind": "key", "name": "up"}`, "{}", `"up"`)

	for _, endless := range []string{"(let loop () (loop))", "(read-line)", `(display (make-string 20000000 #\newline))`} {
		c.say("run", programOf("(display 1) "+endless))
		c.await("output")
		c.expect("stop", "{}", `"stopped":true`, "")
	}
}

func TestFaultyMessagesAreAnswered(t *testing.T) {
	c := newClient(t, nil)
	c.expect("dance", "{}", `there is no message "dance"`, "")
	c.expect("run", "[]", "cannot unmarshal", "")
	c.expect("run", `{"main": "../missing.rkt"}`, `"failed":true`, "missing.rkt")
	c.expect("trace", `{"text": ""}`, `"failed":true`, "no expression")
	c.expect("decode", `{"bytes": "JVBERi0="}`, "a PDF", "")
}

func TestAnEmbedderLinksNoneOfThis(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../..").Output()
	if linked := string(listing); err != nil || strings.Contains(linked, "net/http") || strings.Contains(linked, "tools/editor") {
		t.Errorf("package shido links too much: %v\n%s", err, linked)
	}
}
