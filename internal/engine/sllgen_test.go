package engine_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

func TestEoplPrintsAsItsHeaderSays(t *testing.T) {
	t.Parallel()
	const body = `(define-datatype t t? (leaf (n number?))) (eopl:pretty-print (list (leaf 1) 'a))`
	expectOutputs(t, engine.Config{}, map[string]string{
		"#lang eopl " + body:                             "(#(struct:leaf 1) a)",
		`(module m (lib "eopl.ss" "eopl") ` + body + ")": "(list (leaf 1) 'a)",
	})
}

// A babbler writes grammars and texts at random, with a slip here and there.
type babbler struct{ *rand.Rand }

func (b babbler) pick(words string) string {
	choices := strings.Fields(words)
	return choices[b.IntN(len(choices))]
}

func (b babbler) several(most int, one func() string) string {
	parts := make([]string, b.IntN(most+1))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, " ")
}

// part gives one of some words, or a list that starts with one of some heads.
func (b babbler) part(words, heads string, depth int) string {
	switch roll := b.IntN(60); {
	case roll == 0:
		return b.pick(`() 7 #t (a.b) #(e) (not) (not"ab") (arbno) (separated-list) end-marker nothing (e"x".())`)
	case roll < 15 && depth > 0:
		inner := func() string { return b.part(words, heads, depth-1) }
		return "(" + b.pick(heads) + " " + inner() + " " + b.several(2, inner) + ")"
	}
	return b.pick(words)
}

func (b babbler) specification() string {
	pattern := func() string { return b.part(`letter digit any whitespace "" "x" "1." #\+`, "or concat arbno", 2) }
	tokens := b.several(2, func() string {
		return fmt.Sprintf("(%s (%s) %s)", b.pick("n id e end-marker"), b.several(3, pattern), b.pick("skip symbol number string"))
	})
	count := 0
	production := func(nonterminal string) string {
		count++
		item := func() string { return b.part(`e f n id n id "" "x" "(" "+" "++"`, "arbno separated-list", 2) }
		return fmt.Sprintf("(%s (%s) v%d)", nonterminal, b.several(3, item), count)
	}
	grammar := production("e") + production("f") + b.several(2, func() string { return production(b.pick("e f")) })
	return "'((space (whitespace) skip) (n (digit) number) (id (letter) symbol) " + tokens + ") '(" + grammar + ")"
}

func (b babbler) text() string {
	return `"` + b.several(6, func() string { return b.pick(`x 1 1. a ( + +++ \n \0 λ ٣ ~a \" $`) }) + `"`
}

func TestSLLGENRefusesGarbageClearly(t *testing.T) {
	t.Parallel()
	var config engine.Config
	config.Limits.Steps = 5_000_000
	refusal := regexp.MustCompile(`^error: .*sllgen:make-[a-z-]+: `)
	b, outcomes := babbler{rand.New(rand.NewPCG(2, 1))}, map[string]int{}
	for range 150 {
		text := fmt.Sprintf(`#lang racket (require (only-in eopl sllgen:make-define-datatypes sllgen:make-string-parser))
			(sllgen:make-define-datatypes %[1]s)
			(define parse (sllgen:make-string-parser %[1]s))
			(for ([text '("" %s)])
			  (displayln (with-handlers ([exn:fail? (λ (e) (string-replace (exn-message e) "\n" " "))]) (parse text) "parsed:")))`,
			b.specification(), b.several(12, b.text))
		for line := range strings.Lines(outputOf(t, config, text)) {
			outcome, _, _ := strings.Cut(line, ":")
			switch {
			case refusal.MatchString(line), outcome == "parsed", outcome == "parsing", outcome == "scanning":
			case strings.Contains(line, "bad value for"): // a number token that is no number, as in Racket
			default:
				t.Errorf("%s\ngave %s", text, line)
			}
			outcomes[outcome]++
		}
	}
	if min(outcomes["error"], outcomes["parsed"], outcomes["parsing"], outcomes["scanning"]) == 0 {
		t.Error("an outcome is untried:", outcomes)
	}
}
