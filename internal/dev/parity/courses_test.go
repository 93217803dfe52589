package parity

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/lang/catalog"
)

// TestCourseLanguagesHaveRacketsNames also holds the recorded programs to using each name that is not a standard one.
func TestCourseLanguagesHaveRacketsNames(t *testing.T) {
	needRacket(t)
	lacking := []string{"print-struct", "all-defined-out", "all-from-out", "rename-out"} // provide knows its parts by their spelling
	for _, language := range []string{"eopl", "plai"} {
		listing, failure := runRacket(t, inScratchFolder(t, fmt.Sprintf(`#lang racket/base
			(require (only-in %[1]s))
			(define-values (variables macros) (module->exports '%[1]s))
			(for* ([phase (append variables macros)] #:when (eqv? (car phase) 0) [name (cdr phase)]) (displayln (car name)))`, language)))
		if failure != "" {
			t.Fatal(failure)
		}
		own, used := exportsOf(t, language), word.FindAllString(readFile(t, "../../../testdata/language/course-"+language+".rkt"), -1)
		for name := range strings.FieldsSeq(listing) {
			isStandard := catalog.Set{"racket", "racket/trace"}.Exports(name)
			switch {
			case strings.HasPrefix(name, "#%") || slices.Contains(lacking, name) || isStandard && language == "plai":
			case !slices.Contains(own, name):
				t.Errorf("%s lacks %s", language, name)
			case !isStandard && !slices.Contains(used, name):
				t.Errorf("course-%s.rkt does not use %s", language, name)
			}
		}
	}
}

// grammarTrial evaluates a module for each grammar, so that one with a conflict ends only itself.
const grammarTrial = `#lang racket/base
(require (only-in eopl))
(define namespace (make-base-namespace))
(define (try name grammar . texts)
  (define tokens '((space (whitespace) skip) (id (letter (arbno (or letter digit))) symbol) (num (digit (arbno digit)) number)))
  (with-handlers ([exn:fail? (lambda (e) (display (if (regexp-match? "not LL" (exn-message e)) "conflict" (exn-message e))))])
    (eval ` + "`" + `(module ,name eopl
             (require (only-in racket/base exn-message exn:fail? with-handlers))
             (sllgen:make-define-datatypes ',tokens ',grammar)
             (define scan (sllgen:make-string-scanner ',tokens ',grammar))
             (define parse (sllgen:make-string-parser ',tokens ',grammar))
             (write (sllgen:list-define-datatypes ',tokens ',grammar))
             (for-each (lambda (text) (eopl:printf "~%~s ~s" (scan text) (with-handlers ([exn:fail? exn-message]) (parse text)))) ',texts))
          namespace)
    (eval ` + "`" + `(require ',name) namespace)))`

func TestGeneratedGrammars(t *testing.T) {
	needRacket(t)
	random := newRandom(t)
	pieces := make([]string, 60)
	for i := range pieces {
		pieces[i] = newGrammar(random).trial(i)
	}
	var conflicts, trees, refusals int
	for i, got := range runBoth(t, grammarTrial, pieces) {
		if renumbered(got.shido) != renumbered(got.racket) {
			t.Errorf("%s\n shido %s\nRacket %s", pieces[i], got.shido, got.racket)
		}
		conflicts += strings.Count(got.racket, "conflict")
		trees += strings.Count(got.racket, ") #(struct:v")
		refusals += strings.Count(got.racket, "parsing: ")
	}
	if t.Logf("%d conflicts, %d trees and %d texts refused", conflicts, trees, refusals); min(conflicts, trees, refusals) == 0 {
		t.Error("the grammars leave an outcome untried")
	}
}

var madeUpName = regexp.MustCompile(`(v\d+-|literal-string|<[a-z]+|(?:goto|arbno) [a-z]+)(\d+)`)

// renumbered counts made-up names from the first. Racket numbers them through a module, and shido through a file.
func renumbered(output string) string {
	first := -1
	return madeUpName.ReplaceAllStringFunc(output, func(name string) string {
		parts := madeUpName.FindStringSubmatch(name)
		number, _ := strconv.Atoi(parts[2])
		if first < 0 {
			first = number
		}
		return parts[1] + strconv.Itoa(number-first)
	})
}

// A grammarItem is a word, or with parts a repetition.
type grammarItem struct {
	word, separator string
	parts           []grammarItem
}

// productions has the right-hand sides of each nonterminal. The first of each uses no earlier one, so phrases can end.
type productions struct {
	random *rand.Rand
	sides  map[string][][]grammarItem
}

var (
	nonterminals = []string{"a", "b", "c"}
	terminals    = strings.Fields(`id num "if" "in" "let" "of" "(" ")" "+" "<" "<=" ";" "!" "*"`)
)

func newGrammar(random *rand.Rand) productions {
	g := productions{random, map[string][][]grammarItem{}}
	for i, name := range nonterminals {
		g.sides[name] = [][]grammarItem{g.items(random.IntN(4), nonterminals[i+1:], 2)}
		for j := range random.IntN(3) {
			keyword := []grammarItem{{word: fmt.Sprintf(`"%s%d"`, name, j)}}
			g.sides[name] = append(g.sides[name], append(keyword, g.items(random.IntN(4), nonterminals, 2)...))
		}
	}
	return g
}

func (g productions) pick(words []string) string { return words[g.random.IntN(len(words))] }

func (g productions) items(count int, usable []string, depth int) []grammarItem {
	items := make([]grammarItem, count)
	for i := range items {
		switch kind := g.random.IntN(10); {
		case kind < 2 && depth > 0:
			items[i].parts = g.items(1+g.random.IntN(3), usable, depth-1)
			if kind == 0 {
				items[i].separator = `","`
			}
		case kind < 5 && len(usable) > 0:
			items[i].word = g.pick(usable)
		case kind < 7:
			items[i].word = g.pick(terminals[:2])
		default:
			items[i].word = g.pick(terminals)
		}
	}
	if slices.ContainsFunc(items, func(item grammarItem) bool { return item.parts != nil }) && g.random.IntN(4) > 0 {
		items = append(items, grammarItem{word: fmt.Sprintf(`"end%d"`, depth)}) // or most grammars would have a conflict
	}
	return items
}

func writeItems(items []grammarItem) string {
	words := make([]string, len(items))
	for i, item := range items {
		switch {
		case item.parts == nil:
			words[i] = item.word
		case item.separator == "":
			words[i] = "(arbno " + writeItems(item.parts) + ")"
		default:
			words[i] = "(separated-list " + writeItems(item.parts) + " " + item.separator + ")"
		}
	}
	return strings.Join(words, " ")
}

func (g productions) phrase(items []grammarItem, depth int) (words []string) {
	for _, item := range items {
		switch sides := g.sides[item.word]; {
		case item.parts != nil:
			for turn := range g.random.IntN(3) {
				if turn > 0 && item.separator != "" {
					words = append(words, ",")
				}
				words = append(words, g.phrase(item.parts, depth-1)...)
			}
		case sides != nil:
			words = append(words, g.phrase(sides[g.random.IntN(max(1, min(depth, len(sides))))], depth-1)...)
		case item.word == "id":
			words = append(words, g.pick([]string{"x", "iffy", "l3t"}))
		case item.word == "num":
			words = append(words, g.pick([]string{"0", "42"}))
		default:
			words = append(words, strings.Trim(item.word, `"`))
		}
	}
	return words
}

// trial gives a call of try, with phrases of the grammar. Every second one has a word changed.
func (g productions) trial(number int) string {
	var rows, texts []string
	for _, name := range nonterminals {
		for _, side := range g.sides[name] {
			rows = append(rows, fmt.Sprintf("(%s (%s) v%d-)", name, writeItems(side), len(rows)))
		}
	}
	for i := range 6 {
		words := g.phrase([]grammarItem{{word: nonterminals[0]}}, 4)
		if i%2 == 1 && len(words) > 0 {
			words[g.random.IntN(len(words))] = g.pick([]string{"", "y", "7", "\n7 7", "$"})
		}
		texts = append(texts, fmt.Sprintf("%q", strings.Join(words, " ")))
	}
	return fmt.Sprintf("(try 'grammar%d '(%s) %s)", number, strings.Join(rows, " "), strings.Join(texts, " "))
}
