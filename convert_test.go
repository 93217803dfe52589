package shido_test

import (
	"errors"
	"flag"
	"io"
	"math"
	"math/big"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido"
)

type (
	origin struct{ HTTPCode uint16 }
	order  struct {
		origin
		UserID   int
		Tags     []string
		Prices   map[string]float64
		Renamed  bool `shido:"paid?"`
		Withheld int  `shido:"-"`
	}
	tree  []tree
	chain struct{ Next *chain }
)

// roundTrip checks how Scheme sees a Go value, and that it comes back the same.
func roundTrip[T any](t *testing.T, original T, written string) {
	t.Helper()
	v, err := newInterpreter(t, shido.Config{}).Call(t.Context(), "values", original)
	if err != nil || written != "" && v.String() != written {
		t.Errorf("%v became %v (%v), want %s", original, v, err, written)
	}
	if back := as[T](t, v); !reflect.DeepEqual(back, original) {
		t.Errorf("%#v came back as %#v", original, back)
	}
}

func TestRoundTrip(t *testing.T) {
	roundTrip(t, true, "#t")
	roundTrip(t, int64(math.MinInt64), "-9223372036854775808")
	roundTrip(t, uint64(math.MaxUint64), "18446744073709551615")
	roundTrip(t, new(big.Int).Lsh(big.NewInt(1), 70), "1180591620717411303424")
	roundTrip(t, big.NewRat(1, 3), "1/3")
	roundTrip(t, float32(1.5), "1.5")
	roundTrip(t, 1+2i, "1.0+2.0i")
	roundTrip(t, time.Second, "1000000000")
	roundTrip(t, "λ\n", `"λ\n"`)
	roundTrip(t, []byte("ab"), `#"ab"`)
	roundTrip(t, [2][]int{{1}, {}}, "((1) ())")
	roundTrip(t, map[int]bool{1: true}, "#hash((1 . #t))")
	roundTrip(t, order{origin{200}, 7, []string{"a"}, map[string]float64{}, true, 0},
		`#hash((http-code . 200) (paid? . #t) (prices . #hash()) (tags . ("a")) (user-id . 7))`)
	roundTrip[any](t, []any{1, 2.5, "a", nil, map[string]any{"k": false}, map[any]any{1: 2}}, "")
	roundTrip(t, (*chain)(nil), "#f")
	roundTrip(t, &chain{}, "#<go:*shido_test.chain>")
	roundTrip(t, time.Unix(1, 0), "#<go:time.Time>")
	roundTrip[io.Reader](t, strings.NewReader("a"), "#<go:*strings.Reader>")
	roundTrip(t, make(chan int), "#<go:chan int>")
}

func TestGeneratedDataComesBack(t *testing.T) {
	type record struct {
		Small  int8
		Large  uint64
		Real   float64
		Text   string
		Nested map[int64][][]uint32
	}
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	in := newInterpreter(t, shido.Config{})
	rapid.Check(t, func(r *rapid.T) {
		original := rapid.Make[record]().Draw(r, "record")
		v, err := in.Call(t.Context(), "values", original)
		if back, failed := shido.As[record](v); !reflect.DeepEqual(back, original) {
			r.Fatalf("came back as %v (%v, %v)", back, err, failed)
		}
	})
}

func accepts[T any](t *testing.T, source string, want T) {
	t.Helper()
	if got := as[T](t, evaluate(t, newInterpreter(t, shido.Config{}), source)); !reflect.DeepEqual(got, want) {
		t.Errorf("%s gave %#v, want %#v", source, got, want)
	}
}

func TestOtherShapesFromScheme(t *testing.T) {
	accepts(t, `3.0`, 3)
	accepts(t, `1/4`, 0.25)
	accepts(t, `#\a`, 'a')
	accepts(t, `'(a #\b "c")`, []string{"a", "b", "c"})
	accepts(t, `(list #(1) (set 3 2) '())`, [][]int{{1}, {2, 3}, {}})
	accepts(t, `(values 1 2)`, [2]int{1, 2})
	accepts(t, `'((a . 1) (b . 2) (a . 3))`, map[string]int{"a": 1, "b": 2})
	accepts(t, `(struct o (user-id paid?)) (o 1 #t)`, order{UserID: 1, Renamed: true})
	accepts(t, `(hash "UserID" 1)`, order{UserID: 1})
	accepts(t, `(hash 'next (hash 'next #f))`, &chain{&chain{}})
	accepts[any](t, `(list (expt 2 62) 'a (void))`, []any{1 << 62, "a", nil})
	if text := (shido.Value{}).String(); text != "#<void>" {
		t.Errorf("the zero Value is %s", text)
	}
}

func refuses[T any](t *testing.T, source, want string) {
	t.Helper()
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Memory: 8 << 20}})
	_, err := shido.As[T](evaluate(t, in, hostileHelpers+source))
	expectError(t, err, want)
}

func TestAsRefuses(t *testing.T) {
	refuses[int8](t, `128`, "from -128 to 127, but got 128")
	refuses[uint](t, `-1`, "from 0 to")
	refuses[int64](t, `(expt 2 63)`, "an integer")
	refuses[int](t, `1.5`, "an integer")
	refuses[int](t, `+inf.0`, "an integer")
	refuses[float32](t, `1e300`, "float32")
	refuses[float64](t, `(expt 10 400)`, "float64")
	refuses[bool](t, `0`, "#t or #f")
	refuses[[]int](t, `'(1 . 2)`, "a list")
	refuses[[]int](t, `'(1 "a")`, `got "a"`)
	refuses[[3]int](t, `'(1 2)`, "3 items")
	refuses[order](t, `(hash 'withheld 1)`, "no field withheld")
	refuses[any](t, `(hash '(1) 2)`, "key")
	refuses[func()](t, `1`, "a procedure")
	refuses[io.Reader](t, `"text"`, "io.Reader")
	refuses[*os.File](t, `(hash)`, "*os.File")
	refuses[time.Time](t, `(hash)`, "time.Time")
	refuses[*big.Int](t, `(hash)`, "an integer")

	refuses[[]int](t, `(circular)`, "a list")
	refuses[any](t, `(let ([v (vector 0)]) (vector-set! v 0 v) v)`, "circular")
	refuses[*chain](t, `(let ([h (make-hash)]) (hash-set! h 'next h) h)`, "circular")
	refuses[tree](t, `(nest list 100000 '())`, "nested")
	refuses[any](t, `(shared)`, "out of memory")
	refuses[[]string](t, `(make-list 10000 (make-string 10000))`, "out of memory")
}

func TestHostileGoData(t *testing.T) {
	loop, table := []any{nil}, map[string]any{}
	loop[0], table["self"] = loop, table
	var deep, shared tree
	for range 100_000 {
		deep = tree{deep}
	}
	for range 80 {
		shared = tree{shared, shared}
	}
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Memory: 1 << 20}})
	expectError(t, in.Define("x", loop), "circular")
	expectError(t, in.Define("x", table), "circular")
	expectError(t, in.Define("x", deep), "nested")
	for _, huge := range []any{shared, make([]struct{}, math.MaxInt32), strings.Repeat("a", 1<<20)} {
		if _, err := in.Call(t.Context(), "void", huge); !errors.Is(err, shido.ErrMemory) {
			t.Errorf("a huge %T gave %v", huge, err)
		}
	}
	expectValue(t, in, `(+ 1 2)`, "3")
}

func TestDataIsCopied(t *testing.T) {
	in, data, n := newInterpreter(t, shido.Config{}), []byte("ab"), new(big.Int).Lsh(big.NewInt(1), 64)
	define(t, in, "both", []any{data, n})
	data[0] = 'x'
	n.SetInt64(0)
	back := as[[]any](t, evaluate(t, in, `both`))
	back[0].([]byte)[1] = 'x'
	back[1].(*big.Int).SetInt64(0)
	expectValue(t, in, `both`, `(#"ab" 18446744073709551616)`)
}

func TestValuesStayWithTheirInterpreter(t *testing.T) {
	home, other := newInterpreter(t, shido.Config{}), newInterpreter(t, shido.Config{})
	for _, source := range []string{`(list 1)`, `(string #\a)`, `(lambda () 1)`, `(current-output-port)`, `#(1)`, `(hash)`} {
		v := evaluate(t, home, "(define original "+source+") original")
		expectError(t, other.Define("x", v), "another interpreter")
		_, err := other.Call(t.Context(), "list", map[string]any{"inside": v})
		expectError(t, err, "another interpreter")
		define(t, home, "again", v)
		expectValue(t, home, `(eq? original again)`, "#t")
	}
	define(t, other, "atoms", as[[]shido.Value](t, evaluate(t, home, `'(1 2.5 a "b" #\c ())`)))
	expectValue(t, other, `atoms`, `(1 2.5 a "b" #\c ())`)
}

func TestConversionLosesNothingSilently(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	_, err := shido.As[map[string]int](evaluate(t, in, `(hash 'a 1 "a" 2)`))
	expectError(t, err, "would be one key")
	_, err = in.Call(t.Context(), "list", evaluate(t, in, `(values 1 2)`))
	expectError(t, err, "multiple values")
}
