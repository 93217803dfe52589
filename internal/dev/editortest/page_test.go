package editortest

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

// patience only turns a hang into a failure.
const patience = 2 * time.Minute

var shido string

func TestMain(m *testing.M) {
	if os.Getenv("CI") != "true" {
		return
	}
	folder, err := os.MkdirTemp("", "shido")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	shido = filepath.Join(folder, "shido.exe")
	if output, err := exec.Command("go", "build", "-o", shido, "../../../cmd/shido").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	m.Run()
}

type files map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f files) write(t testing.TB) (folder string) {
	folder = t.TempDir()
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// launch starts shido in a folder, and gives the address that it prints.
func launch(t testing.TB, folder string, args ...string) (address string, command *exec.Cmd, rest *bufio.Reader) {
	t.Helper()
	command = exec.Command(shido, append(args, "--no-browser")...)
	rest = bufio.NewReader(must(command.StdoutPipe()))
	command.Dir, command.Stderr = folder, command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	line, _ := rest.ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(line), "http:")
	if !found {
		t.Fatal(line, string(must(io.ReadAll(rest))))
	}
	return "http:" + address, command, rest
}

// writeSite makes a site with some starters, of which main.rkt is the first.
func writeSite(t testing.TB, starters files, flags ...string) http.Handler {
	t.Helper()
	folder := t.TempDir()
	command := exec.Command(shido, "site", filepath.Join(folder, "course"))
	for name := range starters {
		if command.Args = append(command.Args, name); name == "main.rkt" {
			command.Args[3], command.Args[len(command.Args)-1] = name, command.Args[3]
		}
	}
	command.Args, command.Dir = append(command.Args, flags...), starters.write(t)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return http.FileServer(http.Dir(folder))
}

func host(t testing.TB, handler http.Handler) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// An editor is the page in a tab.
type editor struct {
	*browsertest.Tab
	t       testing.TB
	address string
	folder  string    // of shido edit; "" for a site
	server  *exec.Cmd // likewise
}

func blank(t testing.TB) *editor { return &editor{Tab: browsertest.Blank(t), t: t} }

func edit(t testing.TB, given files, flags ...string) *editor {
	e := blank(t)
	e.folder = given.write(t)
	args := append([]string{"edit"}, flags...)
	if _, hasMain := given["main.rkt"]; hasMain {
		args = append(args, "main.rkt")
	}
	e.address, e.server, _ = launch(t, e.folder, args...)
	return e.visit(e.address)
}

func site(t testing.TB, given files, flags ...string) *editor {
	e := blank(t)
	e.address = host(t, writeSite(t, given, flags...)).URL + "/course/"
	return e.visit(e.address)
}

func inBothWays(t *testing.T, given files, test func(*editor), flags ...string) {
	t.Run("edit", func(t *testing.T) { test(edit(t, given, flags...)) })
	t.Run("site", func(t *testing.T) { test(site(t, given, flags...)) })
}

func (e *editor) visit(address string) *editor {
	e.t.Helper()
	e.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	e.await(`document.querySelector(".sheet:not([hidden])") && !document.querySelector(".status")`)
	return e
}

func (e *editor) another() *editor {
	other := *e
	other.Tab = e.Another()
	return other.visit(e.address)
}

func (e *editor) front() { must(chromedp.Call(e.Context(), page.BringToFront, struct{}{})) }

func (e *editor) is(condition string) bool {
	e.t.Helper()
	return browsertest.Eval[bool](e.Tab, "(async () => Boolean("+condition+"))()")
}

func (e *editor) until(what string, done func() bool) {
	e.t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			e.t.Fatalf("gave up waiting for %s; the page has:\n%.1500q", what, e.Texts(".notice, .cm-line, .problems, .transcript, dialog, :focus"))
		}
	}
}

func (e *editor) await(condition string) {
	e.t.Helper()
	e.until(condition, func() bool { return e.is(condition) })
}

// see waits for a text among the visible elements that a selector matches.
func (e *editor) see(selector, text string) {
	e.t.Helper()
	e.until(fmt.Sprintf("%q in %s", text, selector), func() bool { return strings.Contains(strings.Join(e.Texts(selector), "\n"), text) })
}

const lines = ".sheet .cm-line"

func (e *editor) expectText(want string) {
	e.t.Helper()
	e.until(fmt.Sprintf("the text %q", want), func() bool { return strings.Join(e.Texts(lines), "\n") == want })
}

func (e *editor) expectOnDisk(name, want string) {
	e.t.Helper()
	e.until(fmt.Sprintf("%q in %s", want, name), func() bool {
		text, _ := os.ReadFile(filepath.Join(e.folder, name))
		return string(text) == want
	})
}

// push clicks the first visible button in a part of the page whose text starts with a label.
func (e *editor) push(part, label string) {
	e.t.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll(%q)].find(b => b.checkVisibility() && b.textContent.startsWith(%q))`, part+" button", label)
	e.await(find)
	at := browsertest.Eval[[2]float64](e.Tab, `(b => { b.scrollIntoView({block: "nearest"}); const r = b.getBoundingClientRect(); return [r.x + r.width/2, r.y + r.height/2] })(`+find+")")
	e.Do(chromedp.MouseClickXY(at[0], at[1]))
}

func (e *editor) chord(modifier kb.Modifier, key string) {
	for _, event := range kb.Encode([]rune(key)[0]) {
		// A keyboard sends no character for a key that the page has taken.
		if event.Type != "char" || modifier == 0 && key != kb.Enter && key != kb.Tab || e.is(`document.activeElement.matches("form input")`) {
			event.Modifiers |= int64(modifier)
			must(chromedp.Call(e.Context(), input.DispatchKeyEvent, *event))
		}
	}
}

func (e *editor) press(keys ...string) {
	for _, key := range strings.Join(keys, "") {
		e.chord(0, string(key))
	}
}

func (e *editor) paste(text string) {
	must(chromedp.Call(e.Context(), input.InsertText, input.InsertTextParams{Text: text}))
}

func (e *editor) focusText() {
	e.is(`document.querySelector(".sheet:not([hidden]) .cm-content").focus()`)
}

func (e *editor) append(text string) {
	e.focusText()
	e.chord(kb.ModifierCtrl, kb.End)
	e.paste(text)
}

func (e *editor) replace(text string) {
	e.focusText()
	e.chord(kb.ModifierCtrl, "a")
	e.paste(text)
}

func (e *editor) idle() { e.t.Helper(); e.await(`!document.querySelector(".busy")`) }

func (e *editor) enter(entry string) {
	e.t.Helper()
	e.idle()
	e.is(`document.querySelector(".prompt .cm-content").focus()`)
	e.paste(entry)
	e.press(kb.Enter)
}

func (e *editor) expectAnswer(entry, want string) {
	e.t.Helper()
	e.enter(entry)
	e.idle()
	if got := strings.TrimSpace(strings.Join(e.Texts(".transcript > :last-child"), "")); got != want {
		e.t.Errorf("%s gave %q, want %q", entry, got, want)
	}
}

const audit = `axe.run().then(r => r.violations.map(v => v.id + ": " + v.nodes.map(n => n.html.slice(0, 120) + n.failureSummary).slice(0, 2).join(" ")))`

// look has axe-core go over the page as it is: light on a laptop, and dark on a phone.
func (e *editor) look(state string) {
	e.t.Helper()
	if !e.is("window.axe") {
		browsertest.Eval[bool](e.Tab, string(must(os.ReadFile("../../tools/editor/web/node_modules/axe-core/axe.min.js")))+";true")
	}
	for _, screen := range []struct {
		width, height int64
		scheme        string
	}{{390, 760, "dark"}, {1280, 720, "light"}} {
		e.Screenshot(screen.width, screen.height, screen.scheme)
		for _, fault := range browsertest.Eval[[]string](e.Tab, audit) {
			e.t.Errorf("%s, %s: %s", state, screen.scheme, fault)
		}
		if e.is(`[...document.querySelectorAll(".toolbar button, .strip > *, dialog")].some(e => e.getBoundingClientRect().right > innerWidth)`) {
			e.t.Errorf("%s is too wide for %d px", state, screen.width)
		}
		if folder := os.Getenv("SHIDO_SCREENS"); folder != "" {
			_ = os.WriteFile(filepath.Join(folder, state+"-"+screen.scheme+".png"), e.Screenshot(screen.width, screen.height, screen.scheme), 0o600)
		}
	}
}
