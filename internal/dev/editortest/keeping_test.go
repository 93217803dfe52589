package editortest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

func TestTextSurvivesAReloadAndAClosedTab(t *testing.T) {
	inBothWays(t, files{"main.rkt": "1"}, func(e *editor) {
		e.append(" 2")
		e.visit(e.address).expectText("1 2")
		other := e.another()
		other.append(" 3")
		other.expectText("1 2 3")
		_ = chromedp.Cancel(other.Context())
		e.front()
		e.visit(e.address).expectText("1 2 3")
	})
}

func TestTextSurvivesAKilledServer(t *testing.T) {
	e := edit(t, files{"main.rkt": "1"})
	_, _ = e.server.Process.Kill(), e.server.Wait()
	e.see(".notices", "no longer running")
	e.append(" 2")
	e.see(".notices", "This browser keeps your text")
	e.look("killed")
	address, _, _ := launch(t, e.folder, "edit")
	e.visit(address).expectText("1 2")
	e.expectOnDisk("main.rkt", "1 2")
}

func TestTwoTabsGetAChoice(t *testing.T) {
	inBothWays(t, files{"main.rkt": "1"}, func(e *editor) {
		other := e.another()
		other.append(" theirs")
		other.expectText("1 theirs")
		other.await(`document.querySelector(".saving").textContent === "Saved"`)
		e.front()
		e.append(" mine")
		e.see(".notices", "Which text do you want?")
		e.look("conflict")
		e.visit(e.address).expectText("1 mine") // the choice waits
		e.push(".notices", "Keep both")
		e.expectText("1 theirs")
		e.push(".tabs", "main-mine.rkt")
		e.expectText("1 mine")
	})
}

func TestAFileChangedOnDiskGetsAChoice(t *testing.T) {
	e := edit(t, files{"main.rkt": "1"})
	change := func(text string) {
		if err := os.WriteFile(filepath.Join(e.folder, "main.rkt"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		e.see(".notices", "was changed on disk")
	}
	change("2")
	e.expectText("1")
	e.push(".notices", "Use the other")
	e.expectText("2")
	change("3")
	e.append("0")
	e.chord(kb.ModifierCtrl, "s")
	e.expectOnDisk("main.rkt", "3")
	e.push(".notices", "Keep mine")
	e.expectOnDisk("main.rkt", "20")
	e.see(".saving", "Saved")
	if err := os.Remove(filepath.Join(e.folder, "main.rkt")); err != nil {
		t.Fatal(err)
	}
	e.see(".notices", "was removed on disk")
	e.visit(e.address).expectText("20")
	e.push(".notices", "Let it go")
	e.await(`!document.querySelector(".sheet, .notice")`)
}

func TestTextThatAProgramReplacesSurvivesAReload(t *testing.T) {
	inBothWays(t, files{"main.rkt": "1"}, func(e *editor) {
		e.append(" 2")
		e.expectText("1 2")
		e.see(".saving", "Saved")
		e.enter(`(display-to-file 3 "main.rkt" #:exists 'replace)`)
		e.see(".notices", "Which text do you want?")
		e.visit(e.address).expectText("1 2")
		e.push(".notices", "Use the other")
		e.expectText("3")
	})
}

func TestFullAndForbiddenStorageAreSaid(t *testing.T) {
	e := site(t, files{"main.rkt": "1"})
	e.is(`[20, 15, 10, 5, 1].map(size => { try { for (let i = 0; ; i++) localStorage.setItem(size + " " + i, "x".repeat(2 ** size)) } catch {} })`)
	e.append(strings.Repeat(" 2", 100))
	e.see(".notices", "storage is full. Download it")
	e.is("localStorage.clear()")
	e.push(".notices", "Try again")
	e.await(`!document.querySelector(".notice")`)

	const forbid = `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError") }})`
	must(chromedp.Call(e.Context(), page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: forbid}))
	e.visit(e.address).see(".notices", "does not let the page store anything")
	e.replace("(define x 2)")
	e.expectAnswer("x", "2")
}

// The files in testdata are what released pages wrote. They must open for ever.
func TestStoredFormatsStillOpen(t *testing.T) {
	e := site(t, nil)
	e.is(fmt.Sprintf(`Object.entries(%s).map(([key, value]) => localStorage.setItem(key, JSON.stringify(value)))`, must(os.ReadFile("testdata/storage-1.json"))))
	e.is(`localStorage.setItem("shido %2Fcourse%2F file later.rkt", '{"format": 99}')`)
	e.visit(e.address).expectText("(require \"lib.rkt\") ; unsaved λ")
	e.expectAnswer("answer", "42")
	e.await(`document.documentElement.dataset.size === "1"`)
	e.push(".toolbar", "Files")
	e.push("dialog", "later.rkt")
	e.see(".notices", "a later release of shido stored it")

	e.visit(e.address + strings.TrimSpace(string(must(os.ReadFile("testdata/link-1.txt")))))
	e.see(lines, "; shared λ")
	e.expectAnswer("answer", "7")
}

func TestALinkRunsNothingAndOverwritesNothing(t *testing.T) {
	const shared = racket + "(require \"lib.rkt\")\n(display greeting)"
	author := site(t, files{"main.rkt": shared, "lib.rkt": racket + `(provide greeting) (define greeting "héllo")`})
	author.push(".toolbar", "Share")
	author.see("dialog", "main.rkt, lib.rkt")
	author.look("share")
	fields := browsertest.Eval[[]string](author.Tab, `[...document.querySelectorAll("dialog input")].map(field => field.value)`)
	fragment := fields[0][len(author.address):]

	inBothWays(t, files{"main.rkt": "; my own"}, func(e *editor) {
		e.visit(e.address+fragment).see(".notices", "has not run")
		e.expectText(shared)
		e.Expect(".transcript > *")
		e.append("!")
		e.await(`location.hash === ""`)
		e.press(kb.Backspace)
		e.push(".toolbar", "Run")
		e.see(".transcript", "héllo")
		e.push(".tabs", "main.rkt")
		e.expectText("; my own")
		e.push(".toolbar", "Share")
		e.see("dialog", "Nothing is sent")
		if e.folder != "" && e.is(`[...document.querySelectorAll("dialog input")].some(field => field.value.includes(location.pathname))`) {
			e.t.Error("the link gives the token away")
		}
		e.visit(e.address+fragment[:len(fragment)/2]).see(".notices", "This link is damaged")
	})

	course := host(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!DOCTYPE html>", fields[1]) }))
	author.Do(chromedp.Navigate(course.URL))
	author.await(`frames.length === 1`)
	author.until("the frame to run", func() bool {
		author.Do(chromedp.MouseClickXY(600, 200))
		author.chord(kb.ModifierCtrl, kb.Enter)
		return author.frameSays("héllo")
	})
	author.visit(author.address + "?embed" + fragment).look("embedded")
}

// frameSays looks for a text of its own in any frame.
func (e *editor) frameSays(text string) bool {
	snapshot := must(chromedp.Call(e.Context(), domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{}}))
	return slices.Contains(snapshot.Strings, text)
}

func TestSavingKeepsWhatDrRacketWrote(t *testing.T) {
	const header = ";; The first three lines of this file were inserted by DrRacket.\r\n;; They record metadata.\r\n" +
		`#reader(lib "htdp-beginner-reader.ss" "lang")((modname a) (read-case-sensitive #t) (teachpacks ()) ` +
		"(htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))\r\n"
	const pasted = "../../../builtins/pictures/testdata/pasted.rkt"
	pictured := string(must(os.ReadFile(pasted)))
	inBothWays(t, files{"main.rkt": header + "(cons 1 empty)\r\n"}, func(e *editor) {
		e.await(`document.querySelector(".strip select").value === "htdp/bsl"`)
		e.chord(kb.ModifierCtrl, kb.Home)
		e.press("x", kb.Delete, kb.ArrowRight, kb.Backspace)
		e.append("2")
		e.expectAnswer("(list 1)", "(cons 1 '())")
		if got := e.download("main.rkt"); got != header+"(cons 1 empty)\r\n2" {
			e.t.Errorf("the download is %q", got)
		}

		e.push(".toolbar", "Files")
		must(chromedp.Call(e.Context(), page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}))
		e.push("dialog", "Open from this computer")
		e.Do(chromedp.SetUploadFiles(chromedp.CSS(".picker"), []string{must(filepath.Abs(pasted))}))
		e.await(`document.querySelector(".sheet img.picture")?.naturalWidth`)
		e.push(".toolbar", "Run")
		e.idle()
		e.look("wxme")
		const printed = "'(6 4 #f #t)\n'(6 4 #f #f)\n'(25 14"
		e.see(".transcript", printed)
		if e.download("pasted.rkt") != pictured {
			e.t.Error("the file has changed")
		}
		e.push(".notices", "Edit a copy")
		e.see(".notices", "You are editing pasted-text.rkt")
		e.see(lines, `(bitmap/file "pasted-1.png")`)
		e.push(".toolbar", "Run")
		e.idle()
		e.see(".transcript", printed)
		if e.folder != "" {
			e.expectOnDisk("pasted.rkt", pictured)
		}
	})
}

func (e *editor) download(name string) string {
	folder := e.t.TempDir()
	must(chromedp.CallBrowser(e.Context(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	e.push(".toolbar", "Files")
	e.push("dialog", "Download")
	var content []byte
	e.until("the download", func() bool { content, _ = os.ReadFile(filepath.Join(folder, name)); return len(content) > 0 })
	return string(content)
}

func TestFilesAreMadeRenamedAndDeleted(t *testing.T) {
	inBothWays(t, files{"main.rkt": "\xFF\xFE;\x00\xE9\x00\r\x00\n\x00"}, func(e *editor) {
		e.expectText(";é\n")
		e.push(".tabs", "+")
		e.press("main", kb.Enter)
		e.see("dialog", "already")
		e.look("new")
		e.press("week1/a", kb.Enter)
		e.expectText(racket + "\n")
		e.push(".toolbar", "Files")
		e.push("dialog", "Rename")
		e.press("b.rkt", kb.Enter)
		e.await(`document.querySelector(".tabs").textContent === "main.rkt×b.rkt×+"`)
		e.push(".toolbar", "Files")
		e.push("dialog", "Delete…")
		e.push("dialog", "Delete it")
		e.expectText(";é\n")
		e.push(".toolbar", "Files")
		e.see("dialog", "Saved in")
		e.Expect("dialog .choices b", "main.rkt")
	})
}

func TestThePolicyForbidsOtherScripts(t *testing.T) {
	inBothWays(t, nil, func(e *editor) {
		e.is(`document.body.append(Object.assign(document.createElement("script"), {textContent: "window.ran = true"}))`)
		if e.is("window.ran") {
			e.t.Error("an inline script ran")
		}
	})
}
