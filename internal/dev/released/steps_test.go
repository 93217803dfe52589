package released

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
)

// Rubrics count steps, so a program may take fewer than it did, but no more.
// Each line of steps.txt has what Usage gave at 3b42b54, and then the program.
func TestNoMoreSteps(t *testing.T) {
	text, err := os.ReadFile("testdata/steps.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		count, program, _ := strings.Cut(strings.TrimSpace(line), " ")
		most, err := strconv.ParseInt(count, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		in, err := shido.New(shido.Config{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := in.Eval(t.Context(), program); err != nil || in.Usage().Steps > most {
			t.Errorf("%s took %d steps, and at the release %d; error: %v", program, in.Usage().Steps, most, err)
		}
	}
}
