//go:build js

// Wasm runs one file under Node, with the collector paced as in the browser's editor.
package main

import (
	"context"
	"log"
	"os"
	"runtime/debug"

	"github.com/shido-scheme/shido"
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
	program, err := shido.Compile(path, string(text))
	if err != nil {
		return err
	}
	in, err := shido.New(shido.Config{Stdout: os.Stdout})
	if err != nil {
		return err
	}
	_, err = in.Run(context.Background(), program)
	return err
}
