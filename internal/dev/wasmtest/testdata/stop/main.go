//go:build js

// Command stop runs endless programs, and prints how each is ended from outside.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"syscall/js"
	"time"

	"github.com/shido-scheme/shido"
)

const delay = 150 * time.Millisecond

var endless = []struct{ name, source string }{
	{"loop", `(let forever () (forever))`},
	{"garbage", `(let forever ([kept '()] [n 0]) (forever (if (< n 200000) (cons (make-list 9 n) kept) '()) (modulo (+ n 1) 200001)))`},
	{"macro", `(define-syntax-rule (m x) (m x)) (let forever () (with-handlers ([void void]) (eval '(m 1))) (forever))`},
}

// report is printed last, since printing waits for the event loop.
var report strings.Builder

var in *shido.Interpreter

func main() {
	var err error
	if in, err = shido.New(shido.Config{}); err != nil {
		log.Fatal(err)
	}
	for _, program := range endless {
		byDeadline(program.name+" by a deadline", program.source)
		byMessage(program.name+" by a message", program.source)
	}
	// JavaScript waits for this one, so the event loop cannot run.
	js.FuncOf(func(js.Value, []js.Value) any {
		byDeadline("loop inside a callback", endless[0].source)
		return nil
	}).Invoke()
	fmt.Print(&report)
}

func byDeadline(name, source string) {
	ctx, cancel := context.WithTimeout(context.Background(), delay)
	defer cancel()
	run(ctx, name, source, context.DeadlineExceeded)
}

// byMessage cancels as a worker does when the page posts Stop.
func byMessage(name, source string) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	channel := js.Global().Get("MessageChannel").New()
	page, worker := channel.Get("port1"), channel.Get("port2")
	defer page.Call("close")
	worker.Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	}))
	js.Global().Call("setTimeout", page.Get("postMessage").Call("bind", page, "stop"), delay.Milliseconds())
	run(ctx, name, source, context.Canceled)
}

func run(ctx context.Context, name, source string, want error) {
	start := time.Now()
	if _, err := in.Eval(ctx, source); !errors.Is(err, want) {
		log.Fatalf("%s: got %v, want %v", name, err, want)
	}
	fmt.Fprintf(&report, "stopped: %s, %d ms late\n", name, (time.Since(start) - delay).Milliseconds())
}
