package pattern

import (
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func mustCompile(t rapid.TB, source string) *Regexp {
	t.Helper()
	compiled, err := Compile(source, true)
	if err != nil {
		t.Fatalf("Compile(%q): %v", source, err)
	}
	rx, _ := value.As[*Regexp](compiled)
	return rx
}

func startMeter(ctx context.Context, steps int64) *meter.Meter {
	m := new(meter.Meter)
	m.Start(ctx, meter.Limits{Steps: steps})
	return m
}

func TestFindSeesTheTextBeforeItsStart(t *testing.T) {
	tests := []struct {
		source, text string
		want         Match
	}{
		{`^a`, "aa", nil},
		{`(?m:^a)`, "\na", Match{1, 2}},
		{`\ba`, "aa a", Match{3, 4}},
		{`(?<=λ)(a)|(b)`, "λa", Match{1, 2, 1, 2, -1, -1}},
		{`a{1001}`, strings.Repeat("a", 1002), Match{1, 1002}},
	}
	for _, test := range tests {
		got, err := mustCompile(t, test.source).Find(nil, []rune(test.text), 1)
		if err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s from index 1 = %v, %v; want %v", test.source, got, err, test.want)
		}
	}
}

func TestHugePatternsAreRefused(t *testing.T) {
	for name, source := range map[string]string{
		"long":     strings.Repeat("a", MaxLength+1),
		"deep":     strings.Repeat("(", 1000) + strings.Repeat(")", 1000),
		"repeated": "((a{1000}){1000}){1000}",
		"overflow": "a{99999999999999999999999}",
		"caseless": "(?i:" + strings.Repeat("[!-\U0010FFFF]", 10_000) + ")",
		"classes":  strings.Repeat(`\p{L}`, 10_000),
	} {
		if _, err := Compile(source, true); err == nil {
			t.Errorf("the %s pattern was accepted", name)
		}
	}
}

func TestNestedRepeatsTakeLinearSteps(t *testing.T) {
	text := []rune(strings.Repeat("a", 10_000))
	m := startMeter(t.Context(), 3*int64(len(text)))
	if match, err := mustCompile(t, "(a+)+b").Find(m, text, 0); match != nil || err != nil {
		t.Errorf("got %v, %v; want no match", match, err)
	}
}

func TestSearchesStopAtLimits(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	tests := []struct {
		name, source string
		length       int
		meter        *meter.Meter
		want         error
	}{
		{"steps", "b", 100_000, startMeter(t.Context(), 1000), meter.ErrSteps},
		{"steps when backtracking", "a(?=b)", 100_000, startMeter(t.Context(), 1000), meter.ErrSteps},
		{"cancelled", "b", 100_000, startMeter(cancelled, 0), context.Canceled},
		{"exponential", `(a|aa)+(?!a)\1\d`, 100, startMeter(t.Context(), 0), meter.ErrSteps},
		{"open choices", `(a|b)*(?=c)`, 2_000_000, startMeter(t.Context(), 0), meter.ErrMemory},
	}
	for _, test := range tests {
		_, err := mustCompile(t, test.source).Find(test.meter, []rune(strings.Repeat("a", test.length)), 0)
		if !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, err, test.want)
		}
	}
}

func TestTheTwoMatchersAgree(t *testing.T) {
	parts := []string{
		"a", "b", "λ", ".", "[^a]", `\w`, `\s`, `\b`, `\B`, "^", "$", "|", "a*", "b+?", "a{1,2}",
		"(a|ab)", "(b)?", "(?:a|(b))+", "(?i:A)", "(?m:^)", "(?m:$)", `\p{Ll}`,
	}
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 5).Draw(t, "parts"), "")
		text := rapid.SliceOfN(rapid.SampledFrom([]rune("abλ \n")), 0, 8).Draw(t, "text")
		rx := mustCompile(t, source)
		for from := range len(text) + 1 {
			linear, linearErr := rx.Find(nil, text, from)
			backtracked, backtrackErr := rx.backtrack(nil, rx.general, text, from)
			if err := errors.Join(linearErr, backtrackErr); err != nil || !slices.Equal(linear, backtracked) {
				t.Fatalf("%q in %q from %d: %v and %v, %v", source, string(text), from, linear, backtracked, err)
			}
		}
	})
}

// FuzzCompile checks that whatever the translator accepts, a matcher accepts too.
func FuzzCompile(f *testing.F) {
	for _, source := range []string{`(?i:[^]a-c\d]+)\1(a)`, `(?(?<=a)b|c){2,}?`, `[[:alpha:]-]\P{^Lu}`, `(a)?(?(1)b)(?>c*)`} {
		f.Add(source, true)
	}
	f.Fuzz(func(t *testing.T, source string, px bool) {
		compiled, err := Compile(source, px)
		if err != nil {
			return
		}
		rx, _ := value.As[*Regexp](compiled)
		var stop *meter.Stop
		err = rx.Each(nil, []rune("ab λ1"), true, func(Match) error { return nil })
		if err != nil && !errors.As(err, &stop) {
			t.Errorf("%q: %v", source, err)
		}
	})
}
