// Package browsertest opens a page in Chromium, for a test.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const patience = 5 * time.Minute

// A Tab shows one page. Its methods end the test if the browser fails.
type Tab struct {
	t   testing.TB
	ctx context.Context //nolint:containedctx // chromedp keeps the tab in it

	mutex  sync.Mutex
	faults []string
}

// Open shows a page in a browser of its own, or skips the test if there is none.
// The test fails if the page asks for any other resource, or a script throws.
func Open(t *testing.T, html []byte) *Tab {
	t.Helper()
	ctx := start(t)
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o600); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	tab := newTab(ctx, t, func(asked string) bool { return asked == address })
	tab.Do(chromedp.Navigate(address))
	return tab
}

// Blank opens an empty tab in a browser of its own, whose pages may ask only loopback for resources.
func Blank(t testing.TB) *Tab {
	t.Helper()
	return newTab(start(t), t, isLocal)
}

// Another opens one more such tab in the same browser.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	ctx, cancel := chromedp.NewContext(tab.ctx)
	tab.t.Cleanup(cancel)
	return newTab(ctx, tab.t, isLocal)
}

func isLocal(address string) bool {
	return strings.HasPrefix(strings.TrimPrefix(address, "blob:"), "http://127.0.0.1:")
}

// Context is for chromedp.Call.
func (tab *Tab) Context() context.Context { return tab.ctx }

func newTab(ctx context.Context, t testing.TB, mayAsk func(address string) bool) *Tab {
	t.Helper()
	tab := &Tab{t: t, ctx: ctx}
	tab.Do(chromedp.EmulateViewport(1280, 720))
	tab.check(chromedp.Listen(tab.ctx, func(event any) { tab.watch(event, mayAsk) }))
	t.Cleanup(func() {
		for _, fault := range tab.Faults() {
			t.Error(fault)
		}
	})
	return tab
}

func start(t testing.TB) context.Context {
	t.Helper()
	program := findBrowser()
	if program == "" {
		t.Skip("this test needs chromium on the PATH")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.StartTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, feature := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+feature, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func findBrowser() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (tab *Tab) watch(event any, mayAsk func(address string) bool) {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if asked := event.Request.URL; !mayAsk(asked) && !strings.HasPrefix(asked, "data:") {
			tab.faults = append(tab.faults, "the page asked for "+asked)
		}
	case *runtime.EventExceptionThrown:
		thrown := &chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}
		tab.faults = append(tab.faults, "a script failed: "+thrown.Error())
	}
}

// Faults takes the requests and the scripts' errors so far, which then no longer fail the test.
func (tab *Tab) Faults() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	faults := tab.faults
	tab.faults = nil
	return faults
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Do runs any of chromedp's actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.check(chromedp.Do(tab.ctx, actions...))
}

// Eval gives the value of a JavaScript expression, or what its promise comes to.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	result, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	tab.check(err)
	return result
}

// Texts gives the text of each visible element that a CSS selector matches.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	const script = `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)`
	return Eval[[]string](tab, fmt.Sprintf(script, selector))
}

// inView keeps the elements whose first and last characters can be seen: nothing has clipped or covered them.
const inView = `[...document.querySelectorAll(%q)].filter(e => {
	const range = document.createRange(), sees = (x, y) => e.contains(document.elementFromPoint(x, y));
	range.selectNodeContents(e);
	const boxes = [...range.getClientRects()].filter(box => box.width > 0), first = boxes[0], last = boxes.at(-1);
	return first && sees(first.left + 2, first.top + first.height / 3) && sees(last.right - 2, last.bottom - last.height / 3);
}).map(e => e.textContent)`

// InView is Texts for what is wholly inside the window, and inside each pane that scrolls.
func (tab *Tab) InView(selector string) []string {
	tab.t.Helper()
	Eval[bool](tab, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	return Eval[[]string](tab, fmt.Sprintf(inView, selector))
}

// ExpectInView is Expect for InView.
func (tab *Tab) ExpectInView(selector string, want ...string) {
	tab.t.Helper()
	if got := tab.InView(selector); !slices.Equal(got, want) {
		tab.t.Errorf("%s has %q in view, want %q", selector, got, want)
	}
}

// AtEachSize calls check in a projector's window, and then in a phone's.
func (tab *Tab) AtEachSize(check func(isPhone bool)) {
	tab.t.Helper()
	for _, width := range []int64{1280, 390} {
		tab.t.Logf("at %d px", width)
		tab.Do(chromedp.EmulateViewport(width, 720))
		check(width == 390)
	}
}

// Expect fails the test unless the selector's Texts are those wanted.
func (tab *Tab) Expect(selector string, want ...string) {
	tab.t.Helper()
	if got := tab.Texts(selector); !slices.Equal(got, want) {
		tab.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// Click clicks the first element that a CSS selector matches.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys, as package kb names them.
func (tab *Tab) Press(keys ...string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// Screenshot gives a PNG of the page in a window of some size, with the scheme "light" or "dark".
func (tab *Tab) Screenshot(width, height int64, scheme string) []byte {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	tab.check(err)
	tab.Do(chromedp.EmulateViewport(width, height))
	picture, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
	tab.check(err)
	return picture
}
