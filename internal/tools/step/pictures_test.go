package step_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/step"
)

func TestOnAPageAPictureIsAValue(t *testing.T) {
	const expression = `(beside (circle 5 "solid" "red") (square 3 "solid" "blue"))`
	evaluation, err := load(t, "(require 2htdp/image)").steps(expression, step.Options{ForPage: true})
	var html bytes.Buffer
	if err != nil || evaluation.Page(expression, nil).Write(&html) != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t, html.Bytes())
	tab.Press(kb.End, kb.ArrowLeft)
	const shown = `[...document.querySelectorAll(".current mark img")].map(i => i.alt)`
	if got := browsertest.Eval[[]string](tab, shown); !slices.Equal(got, []string{"#<image 10×10>", "#<image 3×3>"}) {
		t.Errorf("the last step but one has the pictures %q", got)
	}
}
