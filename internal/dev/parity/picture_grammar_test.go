package parity

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// In the grammar of pictures, a capital word stands for any phrase of that kind.
// Text is left out, since its size is the font's.
const (
	shapeRules = `empty-image
(circle SIZE PAINT)
(ellipse SIZE SIZE PAINT)
(wedge SIZE SWEEP PAINT)
(square SIZE PAINT)
(rectangle SIZE SIZE PAINT)
(rhombus SIZE ANGLE PAINT)
(regular-polygon SIZE COUNT PAINT)
(pulled-regular-polygon SIZE COUNT PULL ANGLE PAINT)
(star SIZE PAINT)
(star-polygon SIZE 9 COUNT PAINT)
(radial-star COUNT SIZE SIZE PAINT)
(triangle SIZE PAINT)
(right-triangle SIZE SIZE PAINT)
(isosceles-triangle SIZE ANGLE PAINT)
(triangle/sss SIDE SIDE SIDE PAINT)
(triangle/ass ANGLE SIDE SIDE PAINT)
(triangle/sas SIDE ANGLE SIDE PAINT)
(triangle/ssa SIDE SIDE ACUTE PAINT)
(triangle/aas ACUTE ACUTE SIDE PAINT)
(triangle/asa ACUTE SIDE ACUTE PAINT)
(triangle/saa SIDE ACUTE ACUTE PAINT)
(line OFFSET OFFSET INK)
(polygon CORNERS PAINT)
(empty-scene SIZE SIZE)
(empty-scene SIZE SIZE COLOR)
(color-list->bitmap (list COLOR COLOR COLOR COLOR COLOR COLOR) 3 2)`

	combinationRules = `(overlay IMAGE IMAGE IMAGE)
(underlay IMAGE IMAGE)
(overlay/align XPLACE YPLACE IMAGE IMAGE)
(underlay/align XPLACE YPLACE IMAGE IMAGE IMAGE)
(overlay/align 'pinhole "pinhole" PINNED PINNED)
(overlay/offset IMAGE OFFSET OFFSET IMAGE)
(underlay/offset IMAGE OFFSET OFFSET IMAGE)
(overlay/align/offset XPLACE YPLACE IMAGE OFFSET OFFSET IMAGE)
(underlay/align/offset XPLACE YPLACE IMAGE OFFSET OFFSET IMAGE)
(overlay/xy IMAGE OFFSET OFFSET IMAGE)
(underlay/xy IMAGE OFFSET OFFSET IMAGE)
(overlay/pinhole IMAGE PINNED IMAGE)
(underlay/pinhole PINNED IMAGE)
(beside IMAGE IMAGE IMAGE)
(beside/align YPLACE IMAGE IMAGE)
(above IMAGE IMAGE)
(above/align XPLACE IMAGE IMAGE IMAGE)
(place-image IMAGE OFFSET OFFSET IMAGE)
(place-image/align IMAGE OFFSET OFFSET XPLACE YPLACE IMAGE)
(put-image IMAGE OFFSET OFFSET IMAGE)
(place-images (list IMAGE IMAGE) (list POSN POSN) IMAGE)
(place-images/align (list IMAGE) (list POSN) XPLACE YPLACE IMAGE)
(add-line IMAGE OFFSET OFFSET OFFSET OFFSET INK)
(scene+line IMAGE OFFSET OFFSET OFFSET OFFSET INK)
(add-curve IMAGE OFFSET OFFSET ANGLE PULL OFFSET OFFSET ANGLE PULL INK)
(add-solid-curve IMAGE OFFSET OFFSET ANGLE PULL OFFSET OFFSET ANGLE PULL COLOR)
(scene+curve IMAGE OFFSET OFFSET ANGLE PULL OFFSET OFFSET ANGLE PULL INK)
(add-polygon IMAGE CORNERS PAINT)
(scene+polygon IMAGE CORNERS PAINT)
(rotate ANGLE IMAGE)
(rotate ANGLE PINNED)
(scale FACTOR IMAGE)
(scale/xy FACTOR FACTOR IMAGE)
(flip-horizontal IMAGE)
(flip-vertical IMAGE)
(crop OFFSET OFFSET SIZE SIZE IMAGE)
(crop/align XPLACE YPLACE SIZE SIZE IMAGE)
(frame IMAGE)
(color-frame COLOR IMAGE)
(freeze IMAGE)
(freeze 3 4 12 9 IMAGE)
(clear-pinhole PINNED)
PINNED`

	questionRules = `(image-width IMAGE)
(image-height IMAGE)
(image-baseline IMAGE)
(center-pinhole (add-line BLOCK 0 0 OFFSET OFFSET INK))
(tidy (pinhole-x PINNED))
(tidy (pinhole-y IMAGE))
(pinhole-x (center-pinhole (beside BLOCK (scale FACTOR BLOCK))))
(pinhole-y (rotate RIGHT (put-pinhole 5/2 4 BLOCK)))
(image->color-list (rectangle 2 1 "solid" NAME))
(map (lambda (f) (f (make-color BYTE BYTE BYTE))) (list color-red color-green color-blue color-alpha color?))
(map (lambda (f) (f PEN)) (list pen-color pen-width pen-style pen-cap pen-join pen?))
(map (lambda (f) (f PULLED)) (list pulled-point-lpull pulled-point-langle pulled-point-x pulled-point-y))
(map (lambda (f) (f PULLED)) (list pulled-point-rpull pulled-point-rangle pulled-point?))
(map (lambda (f) (f ANY)) (list image? mode? image-color? x-place? y-place? angle? side-count? step-count?))
(map (lambda (f) (f ANY)) (list real-valued-posn? pen-style? pen-cap? pen-join? color? pen? pulled-point?))
(image? (text "Hi" BYTE COLOR))
(image? (text/font "Hi" 12 COLOR #f "modern" 'italic "bold" ANY))
(let ([a BLOCK] [b BLOCK]) (equal? (beside a b) (flip-horizontal (beside b a))))
(let ([a BLOCK] [b BLOCK]) (equal? (above a b) (above b a)))
(let ([a BLOCK]) (equal? (rotate RIGHT a) a))
(let ([a BLOCK] [b BLOCK]) (equal? (overlay a b) (underlay a b)))
(let ([a BLOCK] [b BLOCK] [s (empty-scene 40 40)]) (equal? (place-image a 8 8 (place-image b 20 8 s)) (place-image b 20 8 (place-image a 8 8 s))))
(let ([a BLOCK]) (save-image a "a.png") (save-svg-image a "a.svg") (list (equal? (bitmap/file "a.png") a) (file-exists? "a.svg")))`
)

var pictureGrammar = map[string][]string{
	"SIZE":    strings.Fields("0 1 2 5 7 10 12 15 20 25 30 33 40 7/2 10/3 2.6 12.5 18.0"),
	"SIDE":    strings.Fields("16 20 22 24 30 26.4"),
	"OFFSET":  strings.Fields("0 0 1 3 5 8 10 15 20 31 -2 -7 -12 5/2 -4/3 6.25"),
	"ANGLE":   strings.Fields("0 10 30 45 60 72 90 90 120 135 180 200 270 330 400 -30 -90 22.5 90.0"),
	"SWEEP":   strings.Fields("10 45 90 100 180 200 270 300 33.3"),
	"ACUTE":   strings.Fields("20 30 40 45 60 70 85"),
	"RIGHT":   strings.Fields("0 90 180 270"),
	"FACTOR":  strings.Fields("1 2 3 1/2 1/3 3/10 1.5 0.7"),
	"PULL":    strings.Fields("0 1/4 1/3 1/2 1 0.8"),
	"COUNT":   strings.Fields("3 4 5 6 8 9"),
	"BYTE":    strings.Fields("1 12 60 128 200 255"),
	"XPLACE":  strings.Fields(`"left" "right" "middle" 'center 'left`),
	"YPLACE":  strings.Fields(`"top" "bottom" "middle" 'center "baseline"`),
	"NAME":    {`"red"`, `'blue`, `"Forest Green"`, `"black"`, `"gold"`, `'lightgrey`, `"cornflower blue"`, `"dark brown"`},
	"COLOR":   {"NAME", "NAME", "(make-color BYTE BYTE BYTE)", "(color BYTE BYTE BYTE BYTE)"},
	"PEN":     {`(make-pen COLOR 3 "solid" "round" "round")`, `(pen COLOR 2 'solid 'butt 'miter)`, `(pen NAME 4 "solid" "projecting" "bevel")`},
	"INK":     {"COLOR", "PEN"},
	"PAINT":   {`"solid" COLOR`, `'solid COLOR`, `"outline" INK`, "BYTE COLOR"},
	"POSN":    {"(make-posn OFFSET OFFSET)"},
	"PULLED":  {"(make-pulled-point PULL ANGLE OFFSET OFFSET PULL ANGLE)", "(pulled-point PULL ANGLE OFFSET OFFSET PULL ANGLE)"},
	"CORNERS": {"(list POSN POSN POSN)", "(list POSN PULLED POSN POSN)"},
	"PINNED":  {"(center-pinhole IMAGE)", "(put-pinhole OFFSET OFFSET IMAGE)"},
	"BLOCK":   {`(square 10 "solid" "red")`, `(square 10 "solid" NAME)`, `(rectangle 20 10 "solid" "red")`, `(rectangle 4 16 "solid" NAME)`},
	"ANY":     strings.Fields(`-1 0 2 3.0 300 1.5 "solid" 'outline "left" 'top "dot" 'round "nope" NAME #f '() POSN PEN COLOR`),
}

var kindOfPhrase = regexp.MustCompile(`[A-Z]{3,}`)

// fillPicture completes a rule. One phrase in every so many is swapped for any value, unless that is 0.
func fillPicture(random *rand.Rand, rule string, depth, wrongEvery int) string {
	return kindOfPhrase.ReplaceAllStringFunc(rule, func(kind string) string {
		choices, depth := pictureGrammar[kind], depth
		switch {
		case wrongEvery > 0 && kind != "PAINT" && random.IntN(wrongEvery) == 0:
			choices = pictureGrammar["ANY"]
		case kind == "IMAGE" && depth > 0 && random.IntN(2) == 0:
			choices, depth = strings.Split(combinationRules, "\n"), depth-1
		case kind == "IMAGE":
			choices = strings.Split(shapeRules, "\n")
		}
		return fillPicture(random, choices[random.IntN(len(choices))], depth, 0)
	})
}
