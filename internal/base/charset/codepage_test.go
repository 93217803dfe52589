package charset_test

import (
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/shido-scheme/shido/internal/base/charset"
)

func TestWindows1252IsTheCodePage(t *testing.T) {
	for b := range 256 {
		if got, want := charset.Windows1252(byte(b)), charmap.Windows1252.DecodeByte(byte(b)); got != want {
			t.Errorf("%#x: got %U, want %U", b, got, want)
		}
	}
}
