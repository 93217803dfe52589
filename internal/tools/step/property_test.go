package step_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/tools/step"
)

// A kind is the type of a generated expression.
type kind uint8

const (
	number   kind = iota
	numbers       // a list of them
	function      // from a number to a number
	loop          // a recursive function, which only its own template may call
)

// There are few names, so that they hide one another, the globals and the library's.
var (
	localNames  = []string{"x", "y", "f", "x_1", "list", "if", "quote", "lambda", "cons", "+", "else", "let", "letrec", "define", "map", "add1"}
	globalNames = []string{"x", "y", "f", "x_1", "list", "cons", "if", "and", "add1"}
)

// A scope has the kind of each name that the program has bound.
type scope map[string]kind

func (s scope) with(name string, k kind) scope {
	inner := maps.Clone(s)
	inner[name] = k
	return inner
}

// A template is an expression with holes. N, L and F are a number, a list and a
// function, and T is of the wanted kind. The variables a, b and r are bound in
// a hole that is followed by their letters. Each is declared as a:N is.
type template struct {
	gives kind
	isAny bool // it gives whatever T is
	text  string
}

var templates = []template{
	{isAny: true, text: "( if ( < N N ) T T )"},
	{isAny: true, text: "( cond [ ( odd? N ) T ] [ ( and ( pair? L ) N ) => ( lambda ( a:N ) Ta ) ] [ else T ] )"},
	{isAny: true, text: "( case N [ ( 0 1 ) T ] [ else T ] )"},
	{isAny: true, text: "( or ( and ( even? N ) T ) T )"},
	{isAny: true, text: "( let ( [ a:N N ] [ b:F F ] ) Tab )"},
	{isAny: true, text: "( let* ( [ a:L L ] [ b:F Fa ] ) Tab )"},
	{isAny: true, text: "( let-values ( [ ( a:F b:N ) ( values F N ) ] ) Tab )"},
	{isAny: true, text: "( ( lambda ( a:F b:L ) Tab ) F L )"},
	{isAny: true, text: "( ( lambda ( a:N [ b:F Fa ] ) Tab ) N )"},
	{isAny: true, text: "( ( lambda ( #:k a:F . b:L ) Tab ) N #:k F N )"},
	{isAny: true, text: "( let r:R ( [ a:N 2 ] ) ( if ( < a 1 ) Tra ( r ( - a 1 ) ) ) )"},
	{isAny: true, text: "( letrec ( [ r:R ( lambda ( a:N ) ( if ( < a 1 ) Tra ( r ( - a 1 ) ) ) ) ] ) ( r 1 ) )"},
	{isAny: true, text: "( let ( ) ( define ( r:R a:N ) Trab ) ( define b:N ( * 2 3 ) ) ( r Nrb ) )"},
	{isAny: true, text: "( match L [ ( cons a:N b:L ) Tab ] [ _ T ] )"},
	{gives: number, text: "( + N N )"},
	{gives: number, text: "( F N )"},
	{gives: number, text: "( foldl ( lambda ( a:N b:N ) Nab ) N L )"},
	{gives: number, text: "( apply + L )"},
	{gives: number, text: "( for/sum ( [ a:N L ] ) Na )"},
	{gives: numbers, text: "( list N N )"},
	{gives: numbers, text: "( cons N L )"},
	{gives: numbers, text: "( map F L )"},
	{gives: numbers, text: "( filter ( lambda ( a:N ) ( odd? Na ) ) L )"},
	{gives: numbers, text: "`( 1 , N ,@ L )"},
	{gives: numbers, text: "( map ( lambda ( a:F ) ( a Na ) ) ( list F F ) )"},
	{gives: function, text: "( lambda ( a:N ) Na )"},
	{gives: function, text: "( lambda ( a:N ) ( Fa Na ) )"},
	{gives: function, text: "( compose F F )"},
}

var kindLetters = map[byte]kind{'N': number, 'L': numbers, 'F': function, 'R': loop}

func generate(t *rapid.T, want kind, s scope, depth int) string {
	if depth > 0 && rapid.IntRange(0, 5).Draw(t, "grow") > 0 {
		fitting := slices.DeleteFunc(slices.Clone(templates), func(c template) bool { return !c.isAny && c.gives != want })
		chosen := fitting[rapid.Uint().Draw(t, "template")%uint(len(fitting))]
		if text, usable := fill(t, chosen, want, s, depth); usable {
			return text
		}
	}
	var leaves []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if s[name] == want {
			leaves = append(leaves, name, name)
		}
	}
	for _, leaf := range [][]string{{"1", "2"}, {"null", "(range 3)"}, {"add1", "sub1"}}[want] {
		if _, hidden := s[leaf]; !hidden {
			leaves = append(leaves, leaf)
		}
	}
	return rapid.SampledFrom(leaves).Draw(t, "leaf")
}

// fill fills a template's holes, unless the scope hides a name that it uses.
func fill(t *rapid.T, chosen template, want kind, s scope, depth int) (string, bool) {
	words := strings.Fields(chosen.text)
	if slices.ContainsFunc(words, func(word string) bool { _, hidden := s[word]; return hidden }) {
		return "", false
	}
	free := slices.DeleteFunc(slices.Clone(localNames), func(name string) bool { return slices.Contains(words, name) })
	names, kinds := map[rune]string{}, map[rune]kind{}
	for _, word := range words {
		if len(word) == 3 && word[1] == ':' && word[0] != '#' {
			i := rapid.IntRange(0, len(free)-1).Draw(t, "name")
			names[rune(word[0])], kinds[rune(word[0])] = free[i], kindLetters[word[2]]
			free = slices.Delete(free, i, i+1)
		}
	}
	for i, word := range words {
		k, isHole := kindLetters[word[0]]
		if word[0] == 'T' {
			k, isHole = want, true
		}
		if isHole {
			inner := s
			for _, letter := range word[1:] {
				inner = inner.with(names[letter], kinds[letter])
			}
			words[i] = generate(t, k, inner, depth-1)
		} else if name := names[rune(word[0])]; name != "" && (len(word) == 1 || word[1] == ':') {
			words[i] = name
		}
	}
	return strings.Join(words, " "), true
}

func TestGeneratedProgramsKeepTheirValue(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("5"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		globals := rapid.SliceOfNDistinct(rapid.SampledFrom(globalNames), 0, 4, rapid.ID).Draw(t, "globals")
		s := scope{}
		for _, name := range globals {
			s[name] = loop // it hides the library's name in the whole file, but has no value yet
		}
		program := rapid.SampledFrom([]string{"#lang racket\n", ""}).Draw(t, "header")
		for _, name := range globals {
			k := kind(rapid.IntRange(0, 2).Draw(t, "kind"))
			program += fmt.Sprintf("(define %s %s)\n", name, generate(t, k, s, 2))
			s[name] = k
		}
		expression := generate(t, kind(rapid.IntRange(0, 1).Draw(t, "kind")), s, 3)
		t.Log(program)
		load(t, program).checkSteps(expression, step.Options{Limit: 80})
	})
}
