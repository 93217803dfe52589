package eval_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
)

const withMethods = `
	(define calls 0)
	(define hook void)
	(define (called!) (set! calls (+ calls 1)) (hook))
	(struct key (n)
	  #:property prop:equal+hash
	  (list (lambda (a b same?) (called!) (same? (key-n a) (key-n b))) (lambda (k code) (called!) (code (key-n k))) void)
	  #:property prop:custom-write
	  (lambda (k out mode) (called!) (write (key-n k) out)))
	(define (keys n) (build-list n key))
	(define (chain n) (for/fold ([k 0]) ([i n]) (key (list k))))`

func TestWorkWithMethodsIsLinear(t *testing.T) {
	for _, work := range []string{
		"(member (key -1) (keys n))", "(assoc (key -1) (map list (keys n)))", "(vector-member (key -1) (list->vector (keys n)))",
		"(remove (key -1) (keys n))", "(remove-duplicates (keys n))", "(check-duplicates (keys n))", "(index-of (keys n) (key -1))",
		"(list->set (keys n))", "(apply set (keys n))", "(make-hash (map list (keys n)))", "(apply hash (keys (* 2 n)))",
		"(equal? (keys n) (keys n))", "(equal? (list->set (keys n)) (list->set (keys n)))", "(equal? (chain n) (chain n))",
		"(write (keys n))", "(write (chain n))", "(apply ~a (keys n))", "(pretty-format (keys n))",
	} {
		session := limitedTo(meter.Limits{})
		steps := func(n int) int64 {
			expect(t, session, fmt.Sprintf("(set! calls 0) (let ([n %d]) %s (<= n calls (* 6 n)))", n, work), "#t")
			return session.Steps()
		}
		expect(t, session, withMethods+"calls", "0")
		if few, many := steps(200), steps(800); many > 5*few {
			t.Errorf("%s takes %d steps for 200, and %d for 800", work, few, many)
		}
	}
}

func TestMethodsAreOrdinaryCalls(t *testing.T) {
	for program, want := range map[string]string{
		"(equal? (list (key 1) (key 2) (key 3)) (list (key 1) (key 0) (key 3))) calls":                                   "2",
		"(set! hook (lambda () (raise 'out))) (with-handlers ([symbol? values]) (member (key 1) (keys 3)))":              "out",
		"(hash-ref (hash-copy (hash (key 1) 'one (key 2) 'two)) (key 2))":                                                "two",
		"(let/ec k (set! hook (lambda () (k 'out))) (~a (keys 3)))":                                                      "out",
		"(set! hook (generator () (for ([i 9]) (yield i)))) (~a (keys 3))":                                               `"(0 1 2)"`,
		"(define p (make-parameter 0)) (set! hook (lambda () (p 1))) (list (parameterize ([p 0]) (~a (key 0)) (p)) (p))": "(1 0)",
		`(define table (make-hash (map list (keys 9))))
		 (set! calls 0) (set! hook (lambda () (when (= calls 2) (hash-clear! table))))
		 (with-handlers ([exn:fail:contract? exn-message]) (hash-remove! table (key 1)))`: `"hash-remove!: a key's own equality changed the table that it is in"`,
		`(define again #f) (set! hook (lambda () (let/cc k (set! again k))))
		 (with-handlers ([exn:fail:contract:continuation? (lambda (e) 'refused)]) (member (key 0) (keys 1)) (again 0))`: "refused",
	} {
		expect(t, limitedTo(meter.Limits{}), withMethods+program, want)
	}
}

func TestPrimitivesThatAreNeverResumedAreLetGo(t *testing.T) {
	before := runtime.NumGoroutine()
	session, most := limitedTo(meter.Limits{}), 0
	session.Context().OnCheck = func() { most = max(most, runtime.NumGoroutine()) }
	expect(t, session, withMethods+`
		(set! hook (lambda () (raise 'out)))
		(for/last ([i 10000]) (with-handlers ([symbol? values]) (member (key 1) (keys 1))))`, "out")
	if after := runtime.NumGoroutine(); most > before+2000 || after > before {
		t.Errorf("%d goroutines before, %d at most and %d after", before, most, after)
	}
}
