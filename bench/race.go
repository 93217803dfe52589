package main

import (
	"errors"
	"fmt"
	"time"
)

// An entrant is one command that does a race's job.
type entrant struct {
	name    string
	command []string
}

// A sample is what one run printed and cost.
type sample struct {
	output    string
	cpu       time.Duration
	peakBytes int64 // 0 where the system doesn't say
}

// A result is an entrant's lowest costs, or why it has none.
type result struct {
	name string
	best sample
	err  error
}

// A race has a result for each entrant. The first is shido's.
type race struct {
	name    string
	results []result
}

type executor func(command []string) (sample, error)

type racer struct {
	runs    int
	execute executor
}

// race runs the entrants in turns, so that a busy spell of the machine falls on
// all alike. All must print what the first one printed.
func (r racer) race(name string, entrants []entrant) race {
	results := make([]result, len(entrants))
	for round := range r.runs {
		for i, entrant := range entrants {
			current := &results[i]
			if current.err != nil {
				continue
			}
			latest, err := r.execute(entrant.command)
			if round == 0 {
				*current = result{name: entrant.name, best: latest}
			}
			if first := results[0]; err == nil && first.err == nil && latest.output != first.best.output {
				err = fmt.Errorf("printed %q, but %s printed %q", latest.output, first.name, first.best.output)
			}
			current.err = err
			current.best.cpu = min(current.best.cpu, latest.cpu)
			current.best.peakBytes = min(current.best.peakBytes, latest.peakBytes)
		}
	}
	return race{name: name, results: results}
}

func (r race) resultOf(name string) (result, bool) {
	for _, candidate := range r.results {
		if candidate.name == name {
			return candidate, true
		}
	}
	return result{}, false
}

// failures joins all that went wrong, and is nil if nothing did.
func failures(races []race) error {
	var all []error
	for _, race := range races {
		for _, result := range race.results {
			if result.err != nil {
				all = append(all, fmt.Errorf("%s under %s: %w", race.name, result.name, result.err))
			}
		}
	}
	return errors.Join(all...)
}
