package trace_test

import (
	"slices"
	"testing"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

func TestPageShowsPictures(t *testing.T) {
	tab := openPage(t, `#lang racket (require 2htdp/image) (define (twice p) (list (beside p p) (scale 9999 p)))`, `(twice (circle 5 "solid" "red"))`)
	const widths = `[...document.querySelectorAll("figure img")].map(i => i.naturalWidth)`
	if got := browsertest.Eval[[]int](tab, widths); !slices.Equal(got, []int{10, 20}) {
		t.Errorf("the pictures are %v wide", got)
	}
	tab.Expect("figure:last-child pre", "(list  #<image 99990×99990>)")
}
