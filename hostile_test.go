package shido_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
)

const (
	hostileMemory = 4 << 20
	// Go counts as alive whatever is allocated while it collects, hence the constant part.
	hostilePeak = 2*hostileMemory + 12<<20
)

// hostileHelpers are defined before each hostile program.
const hostileHelpers = `
(define (forever) (forever))
(define (nest wrap times seed) (if (zero? times) seed (nest wrap (- times 1) (wrap seed))))
(define (shared) (nest (lambda (x) (list x x)) 80 '(leaf)))
(define (circular) (let ([items (list 1 2)]) (set-cdr! (cdr items) items) items))
(define (repeat step) (let loop ([i 0]) (step i) (loop (+ i 1))))
(define (hoard make) (let loop ([i 0] [kept '()]) (loop (+ i 1) (cons (make i) kept))))
(define (name i) (string->symbol (format "name~a" i)))`

var hostilePrograms = []struct {
	name, source string
	want         error
}{
	{"endless loop", `(forever)`, shido.ErrSteps},
	{"endless for", `(for ([i (in-naturals)]) i)`, shido.ErrSteps},
	{"garbage for ever", `(repeat (lambda (i) (make-vector 100 i)))`, shido.ErrSteps},
	{"slow searches", `(repeat (lambda (i) (regexp-match #px"(?=(a+)+b)" (make-string 14 #\a))))`, shido.ErrSteps},
	{"endless recursion", `(let down () (+ 1 (down)))`, shido.ErrDepth},
	{"recursion through map", `(let down ([x 1]) (map down '(1)))`, shido.ErrDepth},
	{"recursion through eval", `(define (down) (+ 1 (eval '(down)))) (down)`, shido.ErrDepth},
	{"recursion through Go", `(let down () (call-from-go down))`, shido.ErrDepth},
	{"recursion through a handler", `(let down () (with-handlers ([void (lambda (e) (down))]) (+ 1 (down))))`, shido.ErrDepth},

	{"growing list", `(hoard values)`, shido.ErrMemory},
	{"doubling list", `(nest (lambda (x) (append x x)) 99 '(1))`, shido.ErrMemory},
	{"doubling string", `(nest (lambda (s) (string-append s s)) 99 "x")`, shido.ErrMemory},
	{"growing table", `(define t (make-hash)) (repeat (lambda (i) (hash-set! t i i)))`, shido.ErrMemory},
	{"growing string port", `(define o (open-output-string)) (repeat (lambda (i) (write-string (make-string 999) o)))`, shido.ErrMemory},
	{"chain of closures", `(let loop ([f void]) (loop (lambda () f)))`, shido.ErrMemory},
	{"kept continuations", `(hoard (lambda (i) (call/cc values)))`, shido.ErrMemory},
	{"kept exceptions", `(hoard (lambda (i) (with-handlers ([void values]) (car i))))`, shido.ErrMemory},
	{"kept symbols", `(hoard name)`, shido.ErrMemory},
	{"kept ports", `(hoard (lambda (i) (open-input-string "text")))`, shido.ErrMemory},
	{"kept patterns", `(hoard (lambda (i) (pregexp (format "(a|b){50}~a" i))))`, shido.ErrMemory},
	{"kept code", `(hoard (lambda (i) (eval '(lambda (x) (list x (+ x 1))))))`, shido.ErrMemory},
	{"kept code with constants", `(define big (range 1000)) (hoard (lambda (i) (eval (list 'lambda '() (list 'quote big)))))`, shido.ErrMemory},
	{"kept code that never runs", `(define big (range 1000)) (hoard (lambda (i) (eval (list 'lambda '() (cons 'begin big)))))`, shido.ErrMemory},
	{"kept struct types", `(hoard (lambda (i) (struct s (a b c)) s))`, shido.ErrMemory},
	{"kept namespaces", `(hoard (lambda (i) (make-base-namespace)))`, shido.ErrMemory},
	{"many undefined names", `(repeat (lambda (i) (with-handlers ([void void]) (eval (string->symbol (~a i #:min-width 9999))))))`, shido.ErrMemory},
	{"many definitions", `(repeat (lambda (i) (eval (list 'define (name i) i))))`, shido.ErrMemory},
	{"many macros", `(define big (range 200)) (repeat (lambda (i) (eval (list 'define-syntax-rule (list (name i)) big))))`, shido.ErrMemory},
	{"macros in namespaces", `(define big (range 200))
		(hoard (lambda (i) (let ([n (make-base-namespace)]) (eval (list 'define-syntax-rule '(m) big) n) n)))`, shido.ErrMemory},
	{"many modules", `(define big (range 200)) (repeat (lambda (i) (eval (list 'module (name i) 'racket (list 'quote big)))))`, shido.ErrMemory},
	{"huge vector", `(make-vector 10000000000)`, shido.ErrMemory},
	{"huge string", `(make-string 10000000000)`, shido.ErrMemory},
	{"huge power", `(expt 7 (expt 10 10))`, shido.ErrMemory},
	{"huge shift", `(arithmetic-shift 1 (expt 10 12))`, shido.ErrMemory},
	{"huge literal", `#e1e9999999999`, shido.ErrMemory},
	{"huge padding", `(~a 1 #:min-width 10000000000)`, shido.ErrMemory},
	{"huge source", "'(" + strings.Repeat("a ", 1<<19) + ")", shido.ErrMemory},
	{"repeated squaring", `(nest (lambda (n) (* n n)) 99 3)`, shido.ErrSteps},

	{"output flood", `(repeat display)`, shido.ErrOutput},
	{"error output flood", `(repeat (lambda (i) (eprintf "~a" i)))`, shido.ErrOutput},
	{"printing a shared list", `(display (shared))`, shido.ErrOutput},
	{"formatting a shared list", `(format "~a" (shared))`, shido.ErrMemory},
	{"flattening a shared list", `(flatten (shared))`, shido.ErrMemory},
	{"handing Go a shared list", `(ignore-in-go (shared))`, shido.ErrMemory},
	{"walking a circular list", `(let walk ([rest (circular)]) (walk (cdr rest)))`, shido.ErrSteps},

	{"continuation loop", `(define k #f) (begin (call/cc (lambda (c) (set! k c))) (k 1))`, shido.ErrSteps},
	{"call/cc on itself", `((call/cc call/cc) (call/cc call/cc))`, shido.ErrSteps},
	{"handler around a loop", `(with-handlers ([void void]) (forever))`, shido.ErrSteps},
	{"handler around a huge vector", `(guard (e [#t 'caught]) (make-vector 10000000000))`, shido.ErrMemory},
	{"handler around a flood", `(with-exception-handler void (lambda () (repeat display)))`, shido.ErrOutput},
	{"handler around Go", `(with-handlers ([void void]) (call-from-go forever))`, shido.ErrSteps},
	{"Go that ignores the limit", `(try-from-go forever)`, shido.ErrSteps},
	{"wind that escapes", `(let/cc k (dynamic-wind void forever (lambda () (k 'swallowed))))`, shido.ErrSteps},
	{"wind that loops on the way out", `(dynamic-wind void (lambda () (error "leave")) forever)`, shido.ErrSteps},

	{"exit", `(exit 3)`, shido.ErrExit},
	{"handler around exit", `(with-handlers ([void void]) (exit))`, shido.ErrExit},
	{"exit through eval", `(eval '(exit) (make-base-namespace))`, shido.ErrExit},
	{"emergency exit", `(emergency-exit)`, shido.ErrExit},
}

func newHostileInterpreter(t *testing.T, steps int64) *shido.Interpreter {
	t.Helper()
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Steps: steps, Memory: hostileMemory, Output: 1 << 16, Depth: 10_000}})
	define(t, in, "call-from-go", func(thunk func() error) error { return thunk() })
	define(t, in, "try-from-go", func(thunk func() error) { _ = thunk() })
	define(t, in, "ignore-in-go", func(any) {})
	evaluate(t, in, hostileHelpers)
	return in
}

func TestHostilePrograms(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(50)) // so that the peak is seen
	for _, program := range hostilePrograms {
		t.Run(program.name, func(t *testing.T) {
			steps := int64(10e6)
			if errors.Is(program.want, shido.ErrSteps) {
				steps = 1e6
			}
			in := newHostileInterpreter(t, steps)
			var err error
			peak := peakLiveBytes(func() { err = evalError(t, in, program.source) })
			if !errors.Is(err, program.want) {
				t.Errorf("got %v, want %v", err, program.want)
			}
			if peak > hostilePeak {
				t.Errorf("the process kept %d MB alive, under a limit of %d MB", peak>>20, hostileMemory>>20)
			}
			expectValue(t, in, `(+ 1 2)`, "3")
		})
	}
}

// peakLiveBytes gives how far work raised the memory that survives a collection.
func peakLiveBytes(work func()) int64 {
	live := func() int64 {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	runtime.GC()
	return peakOf(live, func() {
		work()
		runtime.GC()
	})
}

// Each of these does much work that no loop of the program counts.
func TestHiddenWorkCostsSteps(t *testing.T) {
	in := newHostileInterpreter(t, 10e6)
	evaluate(t, in, `
		(define dotted (append (range 20000) 'end))
		(define long-name (string->symbol (make-string 100000 #\a)))
		(define wide (make-vector 5000 1))
		(define huge (arithmetic-shift 1 500000))
		(define long-body (eval (list* 'lambda '(x) (make-list 2000 '(set! x (+ x 1))))))
		(define outer (make-parameter 0))
		(define (bound times) (if (zero? times) (for ([i 100]) (outer)) (parameterize ([(make-parameter 0) 1]) (list (bound (- times 1))))))`)
	for source, least := range map[string]int64{
		`(apply + dotted)`:                        5000,
		`(keyword-apply + '() '() dotted)`:        5000,
		`(eval long-name)`:                        5000,
		`(< huge 1e-300)`:                         5000,
		`(for ([i 200]) (long-body i))`:           1000,
		`(car wide)`:                              1000,
		`(try-from-go (lambda () (misspelt)))`:    1000,
		`(parameterize ([outer 1]) (bound 1000))`: 12_000,
	} {
		if evaluate(t, in, `(with-handlers ([void void]) `+source+`)`); in.Usage().Steps < least {
			t.Errorf("%s took %d steps, want at least %d", source, in.Usage().Steps, least)
		}
	}
}

// These look as if they had no end, but do.
func TestCircularAndSharedData(t *testing.T) {
	in := newHostileInterpreter(t, 1e6)
	expectValue(t, in, `(equal? (shared) (shared))`, "#t")
	expectValue(t, in, `(equal? (circular) (circular))`, "#t")
	expectValue(t, in, `(format "~a" (circular))`, `"#0=(1 2 . #0#)"`)
	expectValue(t, in, `(hash-ref (hash (shared) 1 (circular) 2) (shared))`, "1")
	expectValue(t, in, `
		(struct key () #:property prop:equal+hash (list (lambda (a b same?) #f) (lambda (k code) 1) (lambda (k code) 2)))
		(hash-count (eval (hash (key) 1 (key) 2)))`, "2")
	if text := evaluate(t, in, `(shared)`).String(); len(text) > 1<<20 || !strings.HasSuffix(text, "...") {
		t.Errorf("a shared list is written in %d bytes", len(text))
	}
}

func TestHostileText(t *testing.T) {
	for source, want := range map[string]string{
		`(define-syntax-rule (m) (m)) (m)`:                                                                           "does not stop",
		`(define-syntax-rule (m x) (m (x x))) (m 1)`:                                                                 "does not stop",
		`(define-syntax-rule (m x) (+ 1 (m x))) (m 1)`:                                                               "does not stop",
		`(define-syntax-rule (m x ...) (m x ... x ...)) (m 1)`:                                                       "does not stop",
		"(define xs (build-list 800 name)) (eval (foldl (lambda (x body) `(lambda (,x) ,body)) (cons 'list xs) xs))": "too big",

		`(eval (circular))`:                                            "",
		`(eval (hash 1 (circular)))`:                                   "circular",
		`(eval (hash (shared) 1))`:                                     "circular",
		`(eval (nest box-immutable 100000 1))`:                         "nested",
		`(let ([p (list 1)]) (set-car! p p) (eval (box-immutable p)))`: "circular",
		`(eval (nest list 100000 1))`:                                  "",
		`(error 'who "~a" (shared))`:                                   "",
		`(raise (shared))`:                                             "",
		`(car (vector (shared) (circular)))`:                           "",
		strings.Repeat("(", 1<<20):                                     "",
		strings.Repeat("'", 1<<20) + "a":                               "",
	} {
		in := newHostileInterpreter(t, 30e6)
		var report *shido.Error
		if peak := peakLiveBytes(func() { report = evalError(t, in, source) }); peak > hostilePeak {
			t.Errorf("%.60s: the process kept %d MB alive", source, peak>>20)
		}
		if expectError(t, report, want); len(report.Message) > 2000 {
			t.Errorf("%.60s: the message has %d bytes", source, len(report.Message))
		}
		expectValue(t, in, `(+ 1 2)`, "3")
	}
}

// waysToAFile each have the path of a file in the place of %q.
var waysToAFile = []string{
	`(open-input-file %q)`, `(open-binary-input-file %q)`, `(call-with-input-file %q read)`, `(with-input-from-file %q read)`,
	`(file->string %q)`, `(file->lines %q)`, `(file->bytes %q)`, `(file->list %q)`, `(file->value %q)`, `(file-size %q)`,
	`(load %q)`, `(require %q)`, `(require (file %q))`, `(eval '(require (file %q)))`,
	`(open-output-file %q #:exists 'truncate)`, `(call-with-output-file %q void #:exists 'append)`,
	`(with-output-to-file %q void #:exists 'replace)`, `(display-to-file 1 %q #:exists 'truncate)`,
	`(delete-file %q)`, `(rename-file-or-directory %q "moved")`, `(copy-file %q "copy")`,
	`(make-directory (string-append %q "-folder"))`,
}

func TestSandbox(t *testing.T) {
	outside := t.TempDir()
	secret, granted := filepath.Join(outside, "secret.rkt"), filepath.Join(outside, "granted")
	const content = "(module secret racket)"
	if err := errors.Join(os.WriteFile(secret, []byte(content), 0o600), os.Mkdir(granted, 0o700)); err != nil {
		t.Fatal(err)
	}
	paths := []string{secret, "../secret.rkt", "/../secret.rkt"}
	if os.Symlink(outside, filepath.Join(granted, "link")) == nil {
		paths = append(paths, "link/secret.rkt")
	}
	t.Chdir(granted)
	t.Setenv("SHIDO_TEST_VARIABLE", "visible")

	for name, config := range map[string]shido.Config{"zero": {}, "reading": {FS: os.DirFS(granted)}, "writing": {WriteDir: granted}} {
		t.Run(name, func(t *testing.T) {
			in := newInterpreter(t, config)
			for _, path := range paths {
				for _, way := range waysToAFile {
					source := fmt.Sprintf(way, filepath.ToSlash(path))
					if report := evalError(t, in, source); strings.Contains(report.Message, "defined") {
						t.Errorf("%s does not try the file: %v", source, report)
					}
				}
				expectValue(t, in, fmt.Sprintf(`(file-exists? %q)`, path), "#f")
			}
			expectValue(t, in, `(list (getenv "SHIDO_TEST_VARIABLE") (get-environment-variable "SHIDO_TEST_VARIABLE"))`, "(#f #f)")
			expectValue(t, in, `(list (current-command-line-arguments) (current-directory) (read-line))`, "(#() #<path:/> #<eof>)")
			if evaluate(t, in, `(putenv "SHIDO_TEST_VARIABLE" "changed")`); os.Getenv("SHIDO_TEST_VARIABLE") != "visible" {
				t.Error("putenv changed the process's environment")
			}
			for _, missing := range []string{`(system "true")`, `(require racket/system) (system "true")`, `(%file-forms "x" 1)`} {
				_ = evalError(t, in, missing)
			}
		})
	}
	entries, _ := os.ReadDir(outside)
	if after, err := os.ReadFile(secret); string(after) != content || len(entries) != 2 {
		t.Errorf("the folder has %v, and the file %q (%v)", entries, after, err)
	}
}
