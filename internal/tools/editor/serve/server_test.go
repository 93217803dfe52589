package serve

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket"

	"github.com/shido-scheme/shido/internal/tools/editor"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// started serves the folder "inside" of a new folder, which it gives.
func started(t *testing.T) (s *Server, top string) {
	top = t.TempDir()
	check(t, os.Mkdir(filepath.Join(top, "inside"), 0o700))
	s, err := Folder(fstest.MapFS{"index.html": {Data: []byte("page")}}, filepath.Join(top, "inside"), "", editor.Rules{})
	check(t, err)
	t.Cleanup(s.Close)
	return s, top
}

func TestEveryRequestNeedsTheTokenHostAndOrigin(t *testing.T) {
	s, _ := started(t)
	if !strings.HasPrefix(s.Address(), "http://127.0.0.1:") {
		t.Fatal("it listens at", s.Address())
	}
	for _, c := range []struct {
		address, host, origin string
		want                  int
	}{
		{s.Address(), "", "", http.StatusOK},
		{s.Address() + "setup.json", "", "http://" + s.host, http.StatusOK},
		{s.Address() + "../index.html", "", "", http.StatusNotFound},
		{"http://" + s.host + "/", "", "", http.StatusForbidden},
		{"http://" + s.host + "/wrong/socket", "", "", http.StatusForbidden},
		{s.Address(), "other.test", "", http.StatusForbidden},
		{s.Address() + "socket", "", "http://other.test", http.StatusForbidden},
		{s.Address() + "socket", "", "null", http.StatusForbidden},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.address, nil)
		check(t, err)
		request.Host = cmp.Or(c.host, s.host)
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v gave %s", c, response.Status)
		}
	}
}

func TestAFolderWhosePortIsTakenKeepsToAnother(t *testing.T) {
	_, top := started(t)
	var hosts [2]string
	for i := range hosts {
		s, err := Folder(fstest.MapFS{}, filepath.Join(top, "inside"), "", editor.Rules{})
		check(t, err)
		hosts[i] = s.host
		s.Close()
	}
	if hosts[0] != hosts[1] {
		t.Error("it listened at", hosts)
	}
}

func TestThePageAndItsProgramsStayInTheFolder(t *testing.T) {
	s, top := started(t)
	write := func(name string, mode os.FileMode) {
		check(t, os.WriteFile(filepath.Join(top, name), []byte("old"), mode))
	}
	write("outside.rkt", 0o600)
	write("inside/a.rkt", 0o600)
	write("inside/locked.rkt", 0o400)
	for link, target := range map[string]string{"out.rkt": "../outside.rkt", "up": "..", "alias.rkt": "a.rkt", "circle": "circle", "dangling": "../new.rkt"} {
		if err := os.Symlink(target, filepath.Join(top, "inside", link)); err != nil {
			t.Skip("this system has no links:", err)
		}
	}
	socket, _, err := websocket.Dial(t.Context(), s.Address()+"socket", nil)
	check(t, err)
	defer socket.CloseNow() //nolint:errcheck // the test is over
	expect := func(kind, body, want string) {
		t.Helper()
		check(t, socket.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type": %q, "body": %s}`, kind, body)))
		var reply []byte
		for !strings.Contains(string(reply), `"type":"reply"`) {
			_, reply, err = socket.Read(t.Context())
			check(t, err)
		}
		if !strings.Contains(string(reply), want) {
			t.Errorf("%s %s gave %s, want %s", kind, body, reply, want)
		}
	}
	change := func(name, from string) string {
		return fmt.Sprintf(`{"name": %q, "bytes": "bmV3", "version": %q}`, name, from)
	}
	old := versionOf([]byte("old"))

	expect("list", "{}", `["a.rkt","alias.rkt","locked.rkt"]`)
	for _, name := range []string{"../outside.rkt", "out.rkt", "up/outside.rkt", "circle", "dangling"} {
		expect("read", change(name, ""), `"error"`)
		expect("write", change(name, old), `"error"`)
		expect("write", change(name, ""), `"error"`)
		for _, use := range []string{"(file->string %q)", "(display-to-file 1 %q #:exists 'append)", "(load %q)"} {
			expect("eval", fmt.Sprintf(`{"text": %q}`, fmt.Sprintf(use, name)), `"failed":true`)
		}
	}
	expect("eval", `{"text": "(file->string \"a.rkt\")"}`, `"body":{}`)
	expect("write", change("locked.rkt", old), "read-only")
	expect("write", change("a.rkt", ""), `"conflict":true`)
	expect("write", change("alias.rkt", old), versionOf([]byte("new")))
	for name, want := range map[string]string{"outside.rkt": "old", "new.rkt": "", "inside/a.rkt": "new", "inside/locked.rkt": "old"} {
		if got, _ := os.ReadFile(filepath.Join(top, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}
