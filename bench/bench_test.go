package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// scripted races commands that give these samples, one after another. It also
// gives the order in which they ran. A command that has none left fails.
func scripted(runs int, script map[string][]sample, names ...string) (race, []string) {
	var order []string
	execute := func(command []string) (sample, error) {
		name := command[0]
		order = append(order, name)
		if len(script[name]) == 0 {
			return sample{}, errors.New("crashed")
		}
		next := script[name][0]
		script[name] = script[name][1:]
		return next, nil
	}
	var entrants []entrant
	for _, name := range names {
		entrants = append(entrants, entrant{name: name, command: []string{name}})
	}
	return racer{runs: runs, execute: execute}.race("fib", entrants), order
}

func TestRaceTakesTurnsAndKeepsTheBest(t *testing.T) {
	got, order := scripted(2, map[string][]sample{
		"shido": {{"8", 5, 10}, {"8", 3, 20}},
		"glua":  {{"8", 7, 40}, {"8", 9, 30}},
	}, "shido", "glua")

	if want := []string{"shido", "glua", "shido", "glua"}; !slices.Equal(order, want) {
		t.Errorf("ran %v, want %v", order, want)
	}
	want := []result{{name: "shido", best: sample{"8", 3, 10}}, {name: "glua", best: sample{"8", 7, 30}}}
	if !slices.Equal(got.results, want) {
		t.Errorf("got %v, want %v", got.results, want)
	}
	if err := failures([]race{got}); err != nil {
		t.Error(err)
	}
}

func TestRaceReportsDisagreementsAndCrashes(t *testing.T) {
	got, _ := scripted(2, map[string][]sample{
		"shido": {{output: "8"}, {output: "8"}},
		"glua":  {{output: "8"}, {output: "9"}},
	}, "shido", "glua", "guile")

	want := "fib under glua: printed \"9\", but shido printed \"8\"\nfib under guile: crashed"
	if err := failures([]race{got}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func took(name string, cpu time.Duration) result {
	return result{name: name, best: sample{cpu: cpu}}
}

func TestTableLeavesGapsAndFailuresOutOfTheMeans(t *testing.T) {
	crash := errors.New("crashed")
	races := []race{
		{"fib", []result{took("shido", time.Second), took("glua", 2*time.Second)}},
		{"tak", []result{took("shido", 8*time.Second), took("glua", time.Second), {name: "guile", err: crash}}},
		{"fft", []result{{name: "shido", err: crash}, took("glua", time.Second)}},
	}
	want := `
| program        |  shido | glua |  guile |
| -------------- | -----: | ---: | -----: |
| fib            | 1.00 s | 0.50 |      – |
| tak            | 8.00 s | 8.00 | failed |
| fft            | failed |    – |      – |
| geometric mean |        | 2.00 |      – |
| worst          |        | 8.00 |      – |
`
	if got := comparison(races, []peer{{name: "glua"}, {name: "guile"}}, 1); !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant it to hold%s", got, want)
	}
}

func TestStartupIsAFractionOfRackets(t *testing.T) {
	startup := race{startupName, []result{took("shido", 4*time.Millisecond), took(startupRacket, 400*time.Millisecond)}}
	if got := startupComparison(startup, 1); !strings.Contains(got, "4.0 ms |       1/100 |") {
		t.Errorf("got\n%s", got)
	}
}

func TestEachPeerGetsTheFileItCanRun(t *testing.T) {
	for _, test := range []struct{ program, peer, want string }{
		{"fib", "lua5.4", "fib.lua"},
		{"fib", "petite", "fib.scm"},
		{"structs", "racket", "structs.rkt"},
		{"structs", "guile", ""},
		{"bignums", "glua", ""},
		{"destruct", "racket", ""},
	} {
		programs, _, err := choosePrograms("programs", []string{test.program})
		if err != nil {
			t.Fatal(err)
		}
		other, _ := peerNamed(knownPeers, test.peer)
		path, _ := programs[0].fileFor(other)
		if _, got := filepath.Split(path); got != test.want {
			t.Errorf("%s under %s runs %q, want %q", test.program, test.peer, got, test.want)
		}
	}
}

func TestUnknownNamesAreRefused(t *testing.T) {
	if _, _, err := choosePrograms("programs", []string{"fibb"}); err == nil {
		t.Error("an unknown program was accepted")
	}
	if _, err := choosePeers([]string{"python"}, false); err == nil {
		t.Error("an unknown peer was accepted")
	}
}
