package pictures_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/drawing"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/world"
	"github.com/shido-scheme/shido/internal/engine"
)

// The handlers print their calls. The order in the cases is Racket's, but that it asks stop-when twice at the start.
const handlers = `
(define (draw w) (printf "d~a " w) (square 20 "solid" "red"))
(define (last w) (printf "last~a " w) empty-image)
(define (tock w) (printf "t~a " w) (add1 w))
(define (over? w) (printf "s~a " w) (>= w 2))
(define ((note kind) w . event) (printf "~a~s " kind event) w)
`

func ticks(n int) []world.Event { return slices.Repeat([]world.Event{{Kind: world.Tick}}, n) }

func on(screen world.Screen) engine.Config { return engine.Config{Host: native.Host{Screen: screen}} }

func TestAWorldFollowsItsEvents(t *testing.T) {
	t.Parallel()
	mixed := []world.Event{
		{Kind: world.Key, Name: "left"}, {Kind: world.Release, Name: "left"}, {Kind: world.Key, Name: "Enter"}, {Kind: world.Key, Name: "x"},
		{Kind: world.Mouse, Name: "drag", X: 3, Y: 4}, {Kind: world.Mouse, Name: "click"}, {Kind: "other"}, {Kind: world.Tick},
	}
	for _, c := range []struct {
		clauses string
		events  []world.Event
		want    string
	}{
		{"[on-tick tock]", ticks(2), "d0 t0 d1 t1 d2 2"},
		{"[on-tick tock] [stop-when over?]", ticks(9), "s0 d0 t0 s1 d1 t1 s2 2"},
		{"[on-tick tock] [stop-when over? last]", ticks(9), "s0 d0 t0 s1 d1 t1 s2 last2 2"},
		{"[on-tick tock 1/10 3]", ticks(9), "d0 t0 d1 t1 d2 t2 d3 3"},
		{"[on-tick (lambda (w) (stop-with 7))]", ticks(9), "d0 d7 7"},
		{"[on-tick (lambda (w) (make-package 5 'hello))]", ticks(1), "d0 d5 5"},
		{"[stop-when zero?]", ticks(1), "0"},
		{"", mixed, "d0 0"},
		{"[on-key (note 'k)] [on-release (note 'r)] [on-mouse (note 'm)]", mixed, `d0 k("left") d0 r("left") d0 k("x") d0 m(3 4 "drag") d0 0`},
		{"[on-key (note 'k)] [on-pad (pad-handler [left sub1])]", mixed, `d0 d-1 k("x") d-1 -1`},
	} {
		script := &world.Script{Events: c.events}
		expect(t, on(script), handlers+"(big-bang 0 [to-draw draw] "+c.clauses+")", c.want)
		if len(script.Frames) > 0 && !script.Ended {
			t.Errorf("%s left its window running", c.clauses)
		}
	}
	expect(t, on(&world.Script{Events: ticks(2)}), handlers+"(animate draw)", "d0 d1 d2 2")
	expect(t, on(&world.Script{Events: ticks(5)}), "(run-movie 1 (list empty-image empty-image))", "'()")
}

func TestTheWindowHearsWhatTheWorldNeeds(t *testing.T) {
	t.Parallel()
	for clauses, want := range map[string]world.Setup{
		`[to-draw draw] [on-tick tock]`: {Title: "World", Width: 20, Height: 20, Tick: time.Second / 28},
		`[on-draw draw 30 40] [name 'Snake] [on-release +] [on-mouse +] [close-on-stop 2] [display-mode 'fullscreen] [state #f]`: {
			Title: "Snake", Width: 30, Height: 40, Keys: true, Mouse: true, Fullscreen: true, CloseOnStop: true, Linger: 2 * time.Second,
		},
	} {
		script := new(world.Script)
		expect(t, on(script), handlers+"(big-bang 0 "+clauses+")", "d0 0")
		frames, _ := json.Marshal(script.Frames)
		const square = `[{"width":20,"height":20,"steps":[{"op":"fill","path":"M0 0L20 0L20 20L0 20Z","color":"#ff0000"}]}]`
		if script.Setup != want || string(frames) != square {
			t.Errorf("%s\ngave %+v and %s", clauses, script.Setup, frames)
		}
	}
}

func TestWithNoScreenAWorldIsItsFirst(t *testing.T) {
	t.Parallel()
	var notes []string
	config := engine.Config{Note: func(note *source.Diagnostic) { notes = append(notes, note.Message) }}
	expect(t, config, handlers+"(big-bang 4 [to-draw draw] [on-tick tock]) (big-bang 5 [to-draw draw])", "4\n5")
	if len(notes) != 1 || notes[0] != "there is no window here, so big-bang gives its first world" {
		t.Errorf("the notes were %q", notes)
	}
}

func TestMistakesInAWorld(t *testing.T) {
	t.Parallel()
	for program, want := range map[string]string{
		"(big-bang 0 [on-tick tock])":                                     "missing [to-draw renderer]",
		"(big-bang 0 [to-draw draw] [on-tik tock])":                       "on-tik",
		"(big-bang 0 [to-draw draw] [on-tick tock] [on-tick tock])":       "duplicate on-tick clause",
		"(big-bang 0 [to-draw (draw 0)])":                                 "to-draw: expected a function as first argument",
		"(big-bang 0 [to-draw draw] [on-key tock])":                       "on-key: expected function of 2 arguments as first argument; given function of 1 argument",
		"(big-bang 0 [to-draw draw] [on-tick tock 0])":                    "on-tick: expects a positive number as rate argument, given 0",
		"(big-bang 0 [to-draw tock])":                                     "tock: is expected to return a scene, but it returned 1",
		"(big-bang 0 [to-draw draw] [stop-when tock])":                    "tock: is expected to return a boolean, but it returned 1",
		"(big-bang 0 [to-draw draw] [on-tick tock] [check-with even?])":   "check-with: tock returned 1, which fails to pass check-with's even? test",
		"(big-bang 0 [to-draw draw 100000 100000])":                       "too large to draw",
		`(key=? "space" " ")`:                                             `key=? needs a key such as "a", " "`,
		"(on-tick tock)":                                                  "used out of context",
		"(universe 0 [on-new +] [on-msg +])":                              "shido does not have universe",
		"(big-bang 0 [to-draw draw] [register LOCALHOST] [on-receive +])": "shido does not have register",
	} {
		expectFailure(t, on(&world.Script{Events: ticks(2)}), handlers+program, want)
	}
}

// An idle screen has no events, and calls a function once the program waits for one.
type idle struct {
	world.Script
	waiting func()
}

func (s *idle) Open(world.Setup) (world.Window, error) { return s, nil }

func (s *idle) Next(ctx context.Context) (world.Event, error) {
	s.waiting()
	<-ctx.Done()
	return world.Event{}, ctx.Err()
}

func TestStoppingAWaitingWorldCannotBeCaught(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	program := header + handlers + "(with-handlers ([void void]) (big-bang 0 [to-draw draw]))"
	if got, err := runFile(ctx, on(&idle{waiting: cancel}), &source.File{Text: program}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, and the output %s", err, got)
	}
}

// A wire is a screen that turns each frame into JSON, as one in a browser must.
type wire struct{ world.Script }

func (s *wire) Open(world.Setup) (world.Window, error) { return s, nil }

func (*wire) Show(frame *drawing.Drawing) error {
	_, err := json.Marshal(frame)
	return err
}

// BenchmarkWorldTick moves 100 shapes. A tick has 36 ms.
func BenchmarkWorldTick(b *testing.B) {
	const program = `
		(define (move p) (make-posn (modulo (+ (posn-x p) 3) 600) (modulo (+ (posn-y p) 2) 400)))
		(define (draw balls)
		  (for/fold ([scene (empty-scene 600 400)]) ([p balls])
		    (place-image (if (even? (posn-y p)) (circle 9 "solid" "red") (rotate (posn-x p) (star 12 "solid" "gold")))
		                 (posn-x p) (posn-y p) scene)))
		(car (big-bang (cons 0 (build-list 100 (lambda (i) (make-posn (* 6 i) (* 3 i)))))
		       [on-tick (lambda (w) (cons (add1 (car w)) (map move (cdr w))))] [to-draw (compose draw cdr)]))`
	if got, _ := run(b, on(&wire{world.Script{Events: ticks(b.N)}}), program); got != strconv.Itoa(b.N) {
		b.Fatal(got)
	}
}
