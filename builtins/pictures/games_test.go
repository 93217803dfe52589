package pictures_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/world"
)

// eachGame gives each game with what Racket prints when it is left to play itself out.
func eachGame(t *testing.T, check func(t *testing.T, path, want string)) {
	t.Helper()
	for _, name := range []string{"invaders", "pong", "snake"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata", "games", name)
			check(t, path+".rkt", strings.TrimSpace(textOf(t, path+".out")))
		})
	}
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func play(t *testing.T, path string, events []world.Event) string {
	t.Helper()
	output, _ := runFile(t.Context(), on(&world.Script{Events: events}), &source.File{Name: path, Text: textOf(t, path)})
	return output
}

func TestGamesEndAsRecorded(t *testing.T) {
	eachGame(t, func(t *testing.T, path, want string) {
		if got := play(t, path, ticks(500)); got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	})
}

func TestGamesEndSoInRacket(t *testing.T) {
	if os.Getenv("SHIDO_RACKET") == "" {
		t.Skip("set SHIDO_RACKET=1 to compare with an installed Racket")
	}
	eachGame(t, func(t *testing.T, path, want string) {
		// The screen is wide, so that the pointer in its middle is outside the window.
		got, err := exec.CommandContext(t.Context(), "xvfb-run", "-a", "-s", "-screen 0 2000x1000x24", "raco", "test", "-q", path).Output()
		if strings.Join(strings.Fields(string(got)), " ") != strings.Join(strings.Fields(want), " ") {
			t.Errorf(" got %s\nwant %s\n%v", got, want, err)
		}
	})
}

func TestTheSudokuCanBeWon(t *testing.T) {
	t.Parallel()
	var events []world.Event
	for cell, digit := range "2134432134121243" {
		events = append(events,
			world.Event{Kind: world.Mouse, Name: "button-down", X: cell%4*80 + 40, Y: cell/4*80 + 40},
			world.Event{Kind: world.Key, Name: string(digit)})
	}
	for _, c := range []struct {
		events []world.Event
		want   string
	}{{events, "#true"}, {events[:20], "#false"}} {
		if got := play(t, "../../examples/worlds/sudoku.rkt", c.events); got != c.want+"\nAll 21 tests passed!" {
			t.Errorf("after %d events: %s", len(c.events), got)
		}
	}
}
