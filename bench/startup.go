package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const (
	startupName = "startup"
	// Start-up is short, so noise weighs more and runs are cheap.
	startupRunsFactor = 3
	startupExpression = "(checkSudoku sudoku1)"
	startupRacket     = "racket assignment.rkt"
)

// startupEntrants gives the ways to start an interpreter and check one grid.
// The file is the model answer, as a student would hand it in.
func (w workspace) startupEntrants(shido string, peers []peer) ([]entrant, error) {
	answer, err := os.ReadFile(filepath.Join(w.root, "prelude", "sudoku.scm"))
	if err != nil {
		return nil, err
	}
	file, err := w.write("assignment.rkt", fmt.Sprintf("#lang racket\n%s\n%s\n", answer, startupExpression))
	if err != nil {
		return nil, err
	}
	entrants := []entrant{
		{name: "shido -e '" + startupExpression + "'", command: []string{shido, "-e", startupExpression}},
		{name: "shido assignment.rkt", command: []string{shido, file}},
	}
	if racket, chosen := peerNamed(peers, "racket"); chosen {
		entrants = append(entrants, entrant{name: startupRacket, command: []string{racket.name, file}})
	}
	return entrants, nil
}
