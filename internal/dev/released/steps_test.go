package released

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
)

// Rubrics count steps, so a program may take fewer than it did, but no more. Each line of
// a steps.txt has a count and then a program. A new release counts the same programs
// again, and any that have been written into its own list beforehand.
func TestNoMoreSteps(t *testing.T) {
	const list = "steps.txt"
	countAgain := func() (lines []string) {
		for _, line := range recorded(t, list) {
			_, program, _ := strings.Cut(line, " ")
			lines = append(lines, fmt.Sprint(stepsOf(t, program), " ", program))
		}
		return lines
	}
	for _, line := range promised(t, list, countAgain) {
		count, program, _ := strings.Cut(line, " ")
		most, err := strconv.ParseInt(count, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		if steps := stepsOf(t, program); steps > most {
			t.Errorf("%s took %d steps, and at a release %d", program, steps, most)
		}
	}
}

func stepsOf(t *testing.T, program string) int64 {
	t.Helper()
	in, err := shido.New(shido.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := in.Eval(t.Context(), program); err != nil {
		t.Errorf("%s: %v", program, err)
	}
	return in.Usage().Steps
}
