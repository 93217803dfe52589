package parity

import (
	_ "embed"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/engine"
)

//go:embed testdata/pictures.rkt
var pictureHeader string

// recordedPictures has a line for each expression: its code, a tab, and what Racket printed.
const recordedPictures = "testdata/pictures.tsv"

func pictureRules() []string {
	return strings.Split(shapeRules+"\n"+combinationRules+"\n"+questionRules, "\n")
}

// TestGeneratedPictures tries each rule many times, now and then with a wrong
// argument. With SHIDO_RECORD=1 it keeps a part for TestRecordedPictures.
func TestGeneratedPictures(t *testing.T) {
	needRacket(t)
	const rounds, roundsRecorded, mostCurvesOff = 30, 4, 2
	random, rules := newRandom(t), pictureRules()
	var pieces []string
	for round := range rounds {
		for _, rule := range rules {
			depth, wrongEvery := round%3, 0
			if round%4 == 3 {
				depth, wrongEvery = 0, 3
			}
			pieces = append(pieces, "(try "+fillPicture(random, rule, depth, wrongEvery)+")")
		}
	}
	var record strings.Builder
	excused, curvesOff := 0, 0
	for i, got := range runBoth(t, pictureHeader, pieces) {
		switch {
		case got.shido == got.racket && i < roundsRecorded*len(rules):
			record.WriteString(pieces[i] + "\t" + got.racket + "\n")
		case got.shido == got.racket:
		case racketsOwnFault.MatchString(got.racket):
			excused++
		case strings.Contains(pieces[i], "-curve") && isOffByAPixel(got) && curvesOff < mostCurvesOff:
			curvesOff++
		default:
			t.Errorf("%s\n shido %s\nRacket %s", pieces[i], got.shido, got.racket)
		}
	}
	t.Logf("of %d expressions, Racket stumbles over %d, and %d with a curve round the other way", len(pieces), excused, curvesOff)
	if os.Getenv("SHIDO_RECORD") != "" {
		if err := os.WriteFile(recordedPictures, []byte(record.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// isOffByAPixel reports whether two pictures' sizes differ by at most one pixel.
func isOffByAPixel(got outcome) bool {
	var ours, theirs struct{ width, height float64 }
	_, ourErr := fmt.Sscanf(got.shido, "'(image %g %g", &ours.width, &ours.height)
	_, theirErr := fmt.Sscanf(got.racket, "'(image %g %g", &theirs.width, &theirs.height)
	return ourErr == nil && theirErr == nil && max(math.Abs(ours.width-theirs.width), math.Abs(ours.height-theirs.height)) == 1
}

// racketsOwnFault matches an error from inside Racket's library, a complex corner and a size below zero.
var racketsOwnFault = regexp.MustCompile(`^error: "(/|\+|>=|exact|point-[xy]|make-bitmap|color-red|rectangle: expects an image-color as|[-a-z]+ in [-a-z]+%):?|\di\)|^'\(image( \d+)? -\d`)

func TestRecordedPictures(t *testing.T) {
	t.Parallel()
	record, err := os.ReadFile(recordedPictures)
	if err != nil {
		t.Fatal(err)
	}
	var pieces, wanted []string
	for line := range strings.Lines(string(record)) {
		piece, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		pieces, wanted = append(pieces, piece), append(wanted, want)
	}
	for i, got := range split(t, "shido", pieces, moduleOf(pictureHeader, pieces), runShido) {
		if got != wanted[i] {
			t.Errorf("%s\n shido %s\nRacket %s", pieces[i], got, wanted[i])
		}
	}
}

func TestEveryPictureNameIsGenerated(t *testing.T) {
	t.Parallel()
	grammar := pictureRules()
	for _, choices := range pictureGrammar {
		grammar = append(grammar, choices...)
	}
	used := regexp.MustCompile(`[^\s()]+`).FindAllString(strings.Join(grammar, " "), -1)
	entries, err := engine.Library().EntriesOf("2htdp/image")
	if len(entries) == 0 {
		t.Fatal("2htdp/image has no names:", err)
	}
	for _, entry := range entries {
		// In Racket, bitmap reads its file before the program runs, and bitmap/url uses the network.
		if !slices.Contains(used, entry.Name) && entry.Name != "bitmap" && entry.Name != "bitmap/url" {
			t.Errorf("no rule uses %s", entry.Name)
		}
	}
}

func TestPictureNamesAndColoursAreRackets(t *testing.T) {
	needRacket(t)
	pieces := []string{`(for ([name '("` + strings.Join(image.ColorNames(), `" "`) + `")]) (print (image->color-list (square 1 "solid" name))))`}
	if got := runBoth(t, pictureHeader, pieces)[0]; got.shido != got.racket {
		t.Errorf(" shido %s\nRacket %s", got.shido, got.racket)
	}
	exports, failure := runRacket(t, inScratchFolder(t, `#lang racket (require 2htdp/image)
		(define-values (variables forms) (module->exports '2htdp/image))
		(for* ([phase (append variables forms)] [export (cdr phase)]) (displayln (car export)))`))
	module, err := engine.Library().Syntax.Module("2htdp/image")
	if failure != "" || err != nil {
		t.Fatal(failure, err)
	}
	var ours []string
	for _, name := range module.Exports() {
		ours = append(ours, name.String())
	}
	if theirs := slices.Sorted(strings.FieldsSeq(exports)); !slices.Equal(slices.Sorted(slices.Values(ours)), theirs) {
		t.Errorf(" shido %v\nRacket %v", ours, theirs)
	}
}

// TestPixelsAreNearRackets allows for another way of smoothing edges.
func TestPixelsAreNearRackets(t *testing.T) {
	needRacket(t)
	const mostError = 8 // of 255, on average
	random := newRandom(t)
	var pieces []string
	for rule := range strings.SplitSeq(shapeRules+"\n"+combinationRules, "\n") {
		for range 2 {
			pieces = append(pieces, "(with-handlers ([exn:fail? void]) (pixels "+fillPicture(random, rule, 0, 0)+"))")
		}
	}
	for i, got := range runBoth(t, pictureHeader, pieces) {
		ours, theirs := strings.Fields(got.shido), strings.Fields(got.racket)
		if len(ours) < len(theirs) {
			t.Fatalf("only Racket draws %s", pieces[i])
		}
		var sum float64
		for j := range theirs {
			our, _ := strconv.ParseFloat(ours[j], 64)
			their, _ := strconv.ParseFloat(theirs[j], 64)
			sum += math.Abs(our - their)
		}
		if sum > mostError*float64(len(theirs)) {
			t.Errorf("%s is off by %.1f", pieces[i], sum/float64(len(theirs)))
		}
	}
}
