// Package editor is what stands behind the editor's page: it runs programs, makes
// the views and holds the language server. It knows no transport, so the same code
// answers over a socket (package serve) and in a browser's worker (package wasm).
//
// The page is in the folder web, and web/src/protocol.ts lists the messages.
package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/lsp"
)

// A message is a request if it has an ID. Its reply has the same ID.
type message struct {
	Type  string          `json:"type"`
	ID    int             `json:"id,omitempty"`
	Body  json.RawMessage `json:"body,omitempty"`
	Error string          `json:"error,omitempty"`
}

// A Conversation serves one page.
type Conversation struct {
	files    files.System
	rules    Rules
	handlers map[string]func(message)
	out      *outbox
	input    *input
	screen   *screen
	language chan []json.RawMessage

	cancel  context.CancelFunc // ends the latest job
	running sync.Mutex         // is held by a job; the session is its alone
	session *engine.Session    // inside the program that ran last
	main    string             // that program's file

	interview *interview // may be nil
}

// New starts a conversation, whose programs have those files and rules. Send is
// called with one whole message at a time.
func New(system files.System, rules Rules, send func(message []byte)) *Conversation {
	c := NewWindow(send)
	c.files, c.rules, c.input = system, rules, newInput(c.out)
	c.language = make(chan []json.RawMessage, 1024)
	go c.serveLanguage()

	Hear(c, "language", func(batch []json.RawMessage) { c.language <- batch })
	Hear(c, "input", c.input.add)
	Hear(c, "stop", func(struct{}) { c.cancel() })
	Answer(c, "decode", decode)
	job(c, "run", c.run)
	job(c, "test", c.test)
	job(c, "check", c.check)
	job(c, "eval", c.eval)
	job(c, "trace", c.trace)
	job(c, "step", c.step)
	job(c, "why", c.why)
	job(c, "answer", c.answer)
	job(c, "draw", c.draw)
	job(c, "outline", c.outline)
	return c
}

// NewWindow starts a conversation that runs nothing, and only has a Screen.
func NewWindow(send func(message []byte)) *Conversation {
	c := &Conversation{handlers: map[string]func(message){}, out: &outbox{send: send}, cancel: func() {}}
	c.screen = newScreen(c.out)
	Hear(c, "event", c.screen.add)
	return c
}

// Handle deals with one message, and waits for no program. Call it from one goroutine at a time.
func (c *Conversation) Handle(data []byte) {
	var m message
	if err := json.Unmarshal(data, &m); err != nil {
		c.out.fail(m, err)
	} else if handle := c.handlers[m.Type]; handle == nil {
		c.out.fail(m, fmt.Errorf("there is no message %q", m.Type))
	} else {
		handle(m)
	}
}

// Close stops the program, and closes its window. Handle must not be called after it.
func (c *Conversation) Close() {
	c.cancel()
	c.screen.close()
	if c.language != nil {
		close(c.language)
	}
}

func register[Body any](c *Conversation, name string, handle func(message, Body)) {
	c.handlers[name] = func(m message) {
		var body Body
		if err := json.Unmarshal(m.Body, &body); err != nil {
			c.out.fail(m, err)
			return
		}
		handle(m, body)
	}
}

// Hear adds a message that has no reply.
func Hear[Body any](c *Conversation, name string, handle func(Body)) {
	register(c, name, func(_ message, body Body) { handle(body) })
}

// Answer adds a request that is quick to answer.
func Answer[Body, Reply any](c *Conversation, name string, handle func(Body) (Reply, error)) {
	register(c, name, func(m message, body Body) {
		if reply, err := handle(body); err != nil {
			c.out.fail(m, err)
		} else {
			post(c.out, message{Type: "reply", ID: m.ID}, reply)
		}
	})
}

// job adds a request that may run a program. Stop ends it, and so does the next job.
func job[Body, Reply any](c *Conversation, name string, work func(context.Context, Body) Reply) {
	register(c, name, func(m message, body Body) {
		c.cancel()
		ctx, cancel := c.rules.jobContext()
		c.cancel = cancel
		go func() {
			defer cancel()
			c.running.Lock()
			defer c.running.Unlock()
			defer func() {
				if panicked := recover(); panicked != nil {
					c.out.fail(m, fmt.Errorf("internal error in shido: %v", panicked))
				}
			}()
			post(c.out, message{Type: "reply", ID: m.ID}, work(ctx, body))
		}()
	})
}

// Tell sends the page a message that it has not asked for.
func Tell[Body any](c *Conversation, name string, body Body) { post(c.out, message{Type: name}, body) }

// serveLanguage has a goroutine to itself, so that help goes on while a program runs.
func (c *Conversation) serveLanguage() {
	server := lsp.New(c.files, "", func(m []byte) { Tell(c, "language", json.RawMessage(m)) })
	server.Base = c.rules.config()
	for batch := range c.language {
		for _, m := range batch {
			server.Handle(context.Background(), m)
		}
		if len(c.language) == 0 {
			server.Diagnose(context.Background())
		}
	}
}
