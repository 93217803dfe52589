package main

import (
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: wasmjumps FILE.wasm")
	}
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		module, err = straightenModule(module)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], module, 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
}
