package shido_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/shido-scheme/shido"
)

func Example() {
	in, err := shido.New(shido.Config{})
	if err != nil {
		log.Fatal(err)
	}
	v, err := in.Eval(context.Background(), `(checkSudoku sudoku1)`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v)
	// Output: #t
}

func ExampleConfig() {
	course := fstest.MapFS{"greet.rkt": {Data: []byte(`#lang racket
		(provide greet)
		(define (greet name) (printf "Hello, ~a!\n" name))`)}}
	in, _ := shido.New(shido.Config{Stdout: os.Stdout, FS: course})
	if _, err := in.Eval(context.Background(), `(require "greet.rkt") (greet "Ada")`); err != nil {
		log.Fatal(err)
	}
	// Output: Hello, Ada!
}

func ExampleLimits() {
	in, _ := shido.New(shido.Config{Limits: shido.Limits{Steps: 1e6, Memory: 1 << 20}})
	_, err := in.Eval(context.Background(), `(let forever () (forever))`)
	fmt.Println(errors.Is(err, shido.ErrSteps))
	_, err = in.Eval(context.Background(), `(let grow ([items '()]) (grow (cons 1 items)))`)
	fmt.Println(errors.Is(err, shido.ErrMemory))
	fmt.Println(in.Eval(context.Background(), `(+ 1 2)`))
	// Output:
	// true
	// true
	// 3 <nil>
}

func ExampleInterpreter_Call() {
	in, _ := shido.New(shido.Config{})
	grid := [][]int{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	v, err := in.Call(context.Background(), "extract4Columns", grid)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shido.As[[][]int](v))
	// Output: [[1 3 2 4] [2 4 1 3] [3 1 4 2] [4 2 3 1]] <nil>
}

func ExampleInterpreter_Define() {
	in, _ := shido.New(shido.Config{})
	if err := in.Define("shout", strings.ToUpper); err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Eval(context.Background(), `(map shout '("car" "cdr"))`))
	// Output: ("CAR" "CDR") <nil>
}

func ExampleInterpreter_Lookup() {
	in, _ := shido.New(shido.Config{})
	fmt.Println(in.Lookup("sudoku1"))
	// Output: ((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)) true
}

func ExampleCompile() {
	program, err := shido.Compile("rules.scm", `(if (> total 100) (* total 9/10) total)`)
	if err != nil {
		log.Fatal(err)
	}
	for _, total := range []int{80, 200} {
		in, _ := shido.New(shido.Config{})
		if err := in.Define("total", total); err != nil {
			log.Fatal(err)
		}
		fmt.Println(in.Run(context.Background(), program))
	}
	// Output:
	// 80 <nil>
	// 180 <nil>
}

func ExampleAs_struct() {
	type Item struct {
		Name      string
		UnitPrice float64
	}
	in, _ := shido.New(shido.Config{})
	v, _ := in.Eval(context.Background(), `(hash 'name "tea" 'unit-price 5/2)`)
	fmt.Println(shido.As[Item](v))
	// Output: {tea 2.5} <nil>
}

func ExampleAs_func() {
	in, _ := shido.New(shido.Config{})
	v, _ := in.Eval(context.Background(), `(lambda (n) (* n n))`)
	square, _ := shido.As[func(context.Context, int) (int, error)](v)
	fmt.Println(square(context.Background(), 12))
	// Output: 144 <nil>
}

func ExampleError() {
	in, _ := shido.New(shido.Config{})
	_, err := in.Eval(context.Background(), "(define (half n)\n  (/ n 0))\n(half 8)")
	if report, ok := errors.AsType[*shido.Error](err); ok {
		fmt.Println(report.Line, report.Column, report.Stack[0].Procedure)
	}
	// Output: 2 3 half
}
