package engine_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"testing"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/engine"
)

// The json library refuses with a reading error or not at all, and agrees with Go's on what Go accepts.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2.5e3, null, true], "": {}}`, `"\u00e9\n\/"`, `[1,]`, `"\ud83d`, `-`, `tru`} {
		f.Add(seed)
	}
	halfCharacter := regexp.MustCompile(`(?i)\\ud[89a-f]`) // Go replaces one that stands alone
	f.Fuzz(func(t *testing.T, text string) {
		var written []byte
		for _, b := range []byte(text) {
			written = fmt.Appendf(written, `\%03o`, b)
		}
		output := outputOf(t, engine.Config{}, `(require json)
			(display (with-handlers ([exn:fail:read? (lambda (_) "refused")])
			  (let ([v (bytes->jsexpr #"`+string(written)+`")]) (if (jsexpr? v) (jsexpr->string v) "refused"))))`)
		var want, got any
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) || halfCharacter.MatchString(text) {
			if output != "refused" && !json.Valid([]byte(output)) {
				t.Errorf("%q gave %s", text, output)
			}
		} else if json.Unmarshal([]byte(output), &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %s, want %v", text, output, want)
		}
	})
}
