package browsertest_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

func TestRequestsAndErrorsAreNoticed(t *testing.T) {
	tab := browsertest.Open(t, []byte(`<p>here</p><img src="missing.png"><script>undefinedFunction()</script>`))
	tab.Expect("p", "here")
	faults := strings.Join(tab.Faults(), "\n")
	if !strings.Contains(faults, "missing.png") || !strings.Contains(faults, "undefinedFunction") {
		t.Errorf("the faults are %q", faults)
	}
}
