// Command reference writes docs/reference.md from the library's declarations.
package main

import (
	"log"
	"os"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/engine"
)

//go:generate go run .

const pagePath = "../../../docs/reference.md"

func main() {
	text, err := page(engine.Library())
	if err == nil {
		err = os.WriteFile(pagePath, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
