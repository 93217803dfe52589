// Checkgrid checks a Go grid with the sudoku prelude.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/shido-scheme/shido"
)

func main() {
	in, err := shido.New(shido.Config{})
	if err != nil {
		log.Fatal(err)
	}
	grid := [][]int{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	valid, err := in.Call(context.Background(), "checkSudoku", grid)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(valid)
}
