//go:build js

// Wasm runs one file under Node, with the collector paced as in the browser's editor.
package main

import (
	"bytes"
	"context"
	"log"
	"os"
	"runtime/debug"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/engine"
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(800)
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := engine.ReadSource(path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	session := engine.New(engine.Config{Host: native.Host{Stdout: os.Stdout}, PrintResults: true})
	// A run that can be stopped gives the event loop its turns, as the editor's does.
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	return session.Do(ctx, func() error {
		_, err := session.RunFile(file)
		return err
	})
}
