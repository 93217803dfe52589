package pictures_test

import (
	"errors"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/engine"
)

const samples = `
(define dot (circle 5 "solid" "red"))
(define flag (above/align "left" (right-triangle 20 10 "solid" "green") (rectangle 2 20 "solid" "brown")))
(define (doubled n) (if (zero? n) dot (let ([half (doubled (- n 1))]) (overlay half half))))
(define (chain n) (for/fold ([scene (empty-scene 9 9)]) ([i n]) (place-image dot 4 4 scene)))
`

func TestEqualityIsByWhatIsDrawn(t *testing.T) {
	t.Parallel()
	for pair, want := range map[string]string{
		`dot (rotate 33 dot)`:                                                   "#t",
		`dot (ellipse 10 10 255 (color 255 0 0))`:                               "#t",
		`dot (scale 1/3 (circle 15 'solid 'red))`:                               "#t",
		`dot (freeze dot)`:                                                      "#t",
		`dot (overlay dot (square 4 "solid" "blue"))`:                           "#t",
		`dot (underlay dot (square 1 "solid" "blue"))`:                          "#f",
		`dot (center-pinhole dot)`:                                              "#f",
		`dot (circle 5 "solid" (color 254 0 0))`:                                "#f",
		`flag (rotate -50 (rotate 50 flag))`:                                    "#t",
		`flag (flip-horizontal flag)`:                                           "#f",
		`(rotate 180 flag) (flip-vertical (flip-horizontal flag))`:              "#t",
		`(rotate 90 (freeze flag)) (rotate 270 (rotate 180 (freeze flag)))`:     "#t",
		`(rotate 90 (ellipse 9 20 "solid" "red")) (ellipse 20 9 "solid" "red")`: "#t",
		`(line 5 9 "red") (line -5 -9 "red")`:                                   "#t",
		`(square 5 "outline" "red") (crop 0 0 5 5 (square 5 "outline" "red"))`:  "#f",
		`(text "Hi" 20 "red") (beside (text "H" 20 "red") (text "i" 20 "red"))`: "#t",
		`(text "12" 20 "red") (text "21" 20 "red")`:                             "#f",
		`(text "日" 20 "red") (text "本" 20 "red")`:                               "#f",
		`(place-image dot 99 99 (empty-scene 20 20)) (empty-scene 20 20)`:       "#t",
		`(doubled 200) (doubled 200)`:                                           "#t", // which could never be drawn
		`(scale 9999 dot) (scale 9999 dot)`:                                     "#t",
	} {
		expect(t, engine.Config{}, samples+"(equal? "+pair+")", want)
	}
	expect(t, engine.Config{}, samples+`(hash-ref (hash dot 'found flag 'other) (rotate 33 dot))`, "'found")
}

func TestDepthNeedsNoGoStack(t *testing.T) {
	t.Parallel()
	expect(t, engine.Config{}, samples+`
		(define deep (for/fold ([p dot]) ([i 200000]) (overlay p empty-image)))
		(list (equal? deep dot) (image-width (rotate 90 deep)))`, "'(#t 10)")
}

func TestAHugePictureIsMeasuredButNotDrawn(t *testing.T) {
	t.Parallel()
	few := engine.Config{Limits: meter.Limits{Steps: 20_000}}
	expect(t, few, samples+`(image-width (scale 100000 (doubled 200)))`, "1000000")
	for program, want := range map[string]string{
		`(freeze (square 100000 "solid" "red"))`:                               "too large to draw: it is 100000 by 100000",
		`(image->color-list (rectangle 1e300 0 "solid" "red"))`:                "too large to draw",
		`(equal? (scale 9999 dot) (scale 9999 (freeze dot)))`:                  "too large to draw",
		`(image-width (scale 1e300 (scale 1e300 dot)))`:                        "too large to measure",
		`(rotate 1 (doubled 200))`:                                             "too many parts",
		`(regular-polygon 1 1e18 "solid" "red")`:                               "too many parts",
		`(freeze (scene+line dot 0 0 1e12 0 (pen "red" 1 'dot 'butt 'bevel)))`: "too many parts",
	} {
		expectFailure(t, few, samples+program, want)
	}
}

func TestShapesFarOutsideTheSceneDoNoHarm(t *testing.T) {
	t.Parallel()
	expect(t, engine.Config{}, samples+`
		(define (draws? p) (= 100 (length (image->color-list (place-image p 0 0 dot)))))
		(andmap draws? (list (circle 1e30 "outline" "red") (scale 1e300 (scale 1e300 flag)) (scale 1e-300 (freeze flag))
		                     (rotate 9 (scale 1e300 (scale 1e300 (chain 2)))) (rotate 45 (crop 30 30 5 5 dot))
		                     (scale 1e9 (text "a" 9 "red")) (add-curve dot 0 0 1 1e200 5 5 2 -1e200 "red")
		                     (ellipse 0 5 "outline" (pen "red" 255 'dot 'round 'miter)) (line 0 0 (pen "red" 9 'solid 'butt 'round))))`, "#t")
}

func TestPicturesAreMetered(t *testing.T) {
	t.Parallel()
	steps, memory := meter.Limits{Steps: 100_000}, meter.Limits{Memory: 4 << 20}
	for _, c := range []struct {
		program string
		limits  meter.Limits
		want    error
	}{
		{`(freeze (scale 100 (chain 20)))`, steps, meter.ErrSteps},
		{`(rotate 1 (doubled 18))`, steps, meter.ErrSteps},
		{`(freeze (square 2000 "solid" "red"))`, memory, meter.ErrMemory},
		{`(chain 1000000)`, memory, meter.ErrMemory},
		{`(for/list ([i 100]) (freeze (square 200 0 "red")))`, memory, meter.ErrMemory},
		{`(for/list ([i 1000]) (rotate i (doubled 8)))`, memory, meter.ErrMemory},
		{`(for ([i 100]) (freeze (square 200 0 "red")) (chain 100))`, memory, nil}, // garbage does not count
	} {
		if _, err := run(t, engine.Config{Limits: c.limits}, samples+c.program); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.program, err, c.want)
		}
	}
}

func TestMistakesAreReportedInPlainWords(t *testing.T) {
	t.Parallel()
	for program, want := range map[string]string{
		`(circle 5 "solid" "gren")`:                          `there is no colour called "gren"; did you mean "green"?`,
		`(circle 5 "red" "solid")`:                           `circle needs "solid", "outline" or an opacity from 0 to 255`,
		`(place-image dot 1 2 (list dot))`:                   "place-image needs an image",
		`(square 5 "solid" (pen "red" 1 'dot 'butt 'bevel))`: "a pen draws only outlines",
		`(bitmap/url "a.png")`:                               "programs have no network",
	} {
		expectFailure(t, engine.Config{}, samples+program, want)
	}
}

func BenchmarkEqualScenes(b *testing.B) {
	const scenes = samples + `
		(define (scene order) (for/fold ([s (empty-scene 500 500)]) ([i order]) (place-image dot (* 20 i) (* 20 i) s)))`
	for name, other := range map[string]string{"alike": "(range 20)", "drawn": "(range 19 -1 -1)"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, _ := run(b, engine.Config{}, scenes+"(equal? (scene (range 20)) (scene "+other+"))"); got != "#t" {
					b.Fatal(got)
				}
			}
		})
	}
}
