package main

import (
	"os"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := page(engine.Library())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(pagePath); err != nil || string(got) != want {
		t.Errorf("docs/reference.md is out of date (%v): run go generate ./internal/dev/reference", err)
	}
}
