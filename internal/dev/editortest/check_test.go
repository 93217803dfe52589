package editortest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCheckButton(t *testing.T) {
	const trees = "../../../examples/trees/"
	folder := t.TempDir()
	if output, err := exec.Command(shido, "site", folder, "--rubric", trees+"rubric.scm").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if setup := string(must(os.ReadFile(filepath.Join(folder, "setup.json")))); strings.Contains(setup, "solution") || strings.Contains(setup, "faulty") {
		t.Errorf("the site has more than its checks: %s", setup)
	}
	e := blank(t).visit(host(t, http.FileServer(http.Dir(folder))).URL)
	e.push(".toolbar", "Check")
	e.see(".checks", "0 of 4 questions passed")
	e.see(".checks", "height is still to write")
	e.look("checks")
	e.replace(string(must(os.ReadFile(trees + "solution.rkt"))))
	e.push(".toolbar", "Check")
	e.see(".checks", "4 of 4 questions passed")
}
