package parity

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A generator writes programs from a grammar. In its rules, a capital word
// stands for any phrase of that kind, and VAR for an integer variable in scope.
// $a is a new variable, which is in scope between « and »; %a is a
// new name that only the rule itself uses.
type generator struct {
	random *rand.Rand
	names  int
}

type phrase struct{ leaves, rules []string }

var grammar = map[string]phrase{
	"INT": {
		leaves: []string{"VAR", "VAR", "VAR", "0", "1", "2", "7", "-3"},
		rules: []string{
			"(+ INT INT)", "(- INT INT INT)", "(modulo (* INT INT) 17)", "(quotient INT 3)", "(max INT INT)", "(length LIST)",
			"(if TEST INT INT)", "(or (and TEST INT) INT)", "(begin ACTION INT)", "(apply + INT LIST)",
			"(cond [TEST INT] [(and TEST INT) => (lambda ($a) «INT»)] [else INT])",
			"(case INT [(0 1) INT] [(2) INT] [else INT])",
			"(let ([$a INT] [$b INT]) «ACTION INT»)", "(let* ([$a INT] [%b «INT»]) (+ %b «INT»))",
			"(let-values ([($a $b) (if TEST (values INT INT) (values 1 INT))]) «INT»)",
			"(let %loop ([%n 3] [$a INT] [$b INT]) «(if (zero? %n) INT (%loop (- %n 1) INT INT))»)",
			"(let %loop ([%n 2] [$a INT]) «(if (zero? %n) INT (+ INT (%loop (- %n 1) INT)))»)",
			"(do ([%i 0 (+ %i 1)] [$a INT «INT»]) ((= %i 2) «INT») «ACTION»)",
			"(let () (define (%f $a [%b INT] #:by [%c 1]) «(+ %b %c INT)») (- (%f INT) (%f INT #:by INT)))",
			"(let ([%next (let ([$a INT]) (lambda () «ACTION» (set! $a (+ $a 1)) $a))]) (+ (%next) (%next)))",
			"(call/cc (lambda (%k) (if TEST (+ 1 (%k INT)) INT)))",
			"(let ([%k #f] [%n 0]) (let ([$a (call/cc (lambda (k) (set! %k k) INT))]) «ACTION (set! %n (+ %n 1)) (if (< %n 3) (%k INT) INT)»))",
			"(let/ec %k (dynamic-wind (lambda () ACTION) (lambda () (when TEST (%k INT)) INT) (lambda () ACTION)))",
			"(with-handlers ([integer? (lambda ($a) «INT»)]) (+ INT (if TEST (raise INT) INT)))",
			"(with-handlers ([exn:fail? (lambda (%e) INT)]) (list-ref LIST INT))",
			"(parameterize ([setting INT]) (+ (setting) INT))", "(setting)",
			"(let ([%p (delay (begin ACTION INT))]) (+ (force %p) (force %p)))",
			"(let ([%v (vector INT INT)]) (vector-set! %v 0 INT) (- (vector-ref %v 0) (vector-ref %v 1)))",
			"(match LIST [(list) INT] [(list $a $b) «INT»] [(cons (? even? %x) _) (+ %x INT)] [_ INT])",
			"(for/fold ([$a INT]) ([$b LIST]) «INT»)", "(foldl (lambda ($a $b) «INT») INT LIST)", "(foldr (lambda ($a $b) «INT») INT LIST)",
			"(point-x (make-point INT DATUM))",

			// Assignment and re-entry inside initialisers and operands.
			"(let ([$a INT] [$b (begin ACTION INT)] [$c INT]) «ACTION (+ $a $b $c)»)",
			"(let ([%k #f] [%n 0]) (BINDER ([$a INT] [$b (let/cc k (set! %k k) INT)] [$c INT]) (set! $a (+ $a 1)) «ACTION (display $a) (set! %n (+ %n 1)) (if (< %n 3) (%k INT) INT)»))",
			"(let ([%k #f] [%n 0]) (let-values ([($a $b) (values INT INT)] [($c) (let/cc k (set! %k k) INT)]) (set! $b (+ $b 1)) «ACTION (set! %n (+ %n 1)) (if (< %n 3) (%k INT) (+ $b INT))»))",
			"(let ([%k #f] [%made '()]) ((lambda ($a $b) (set! $a (+ $a 1)) (set! %made (cons (lambda () $a) %made))) INT (let/cc k (set! %k k) INT)) (if (null? (cdr %made)) (%k INT) (apply - (map (lambda (f) (f)) %made))))",

			// Operands that assign the operator.
			"(operator (begin (switch-operator!) INT) INT)", "(operator INT (begin (set! operator max) INT))", "(count-down 2 INT)",
			"(let ([%f +]) (%f (begin (set! %f -) INT) (%f INT 1)))",

			// Parameters, with a guard that reads another.
			"(margin)", "(parameterize ([setting INT] [margin INT]) INT)", "(parameterize ([margin INT] [(begin ACTION setting) INT]) (+ (margin) INT))",
			"(parameterize ([setting INT]) (parameterize ([margin INT]) (setting INT) (+ (setting) (margin))))",
			"(let ([%k #f] [%n 0]) (parameterize ([setting INT]) (let/cc k (set! %k k)) (setting (+ (setting) 1)) (display (setting))) (set! %n (+ %n 1)) (if (< %n 2) (%k 0) (setting)))",

			// Several values, where they may go and where not.
			"(with-handlers ([exn:fail:contract:arity? (lambda (%e) INT)]) (+ 1 SEVERAL))", "(call-with-values (lambda () SEVERAL) +)", "(begin SEVERAL INT)",
		},
	},
	"BINDER": {leaves: []string{"let"}, rules: []string{"let", "let*", "let again"}},
	"SEVERAL": {
		leaves: []string{"VAR", "(two VAR)", "((lambda () (values)))"},
		rules: []string{
			"INT", "(two INT)", "(if TEST SEVERAL SEVERAL)", "(begin0 SEVERAL ACTION)", "(let/cc %k (when TEST (%k INT INT)) SEVERAL)", "((lambda ($a) «SEVERAL») INT)",
			"(dynamic-wind void (lambda () SEVERAL) void)", "(parameterize ([setting INT]) SEVERAL)", "(force (delay SEVERAL))", "(apply two (list INT))",
		},
	},
	"TEST": {
		leaves: []string{"#t", "#f", "(even? VAR)", "(< VAR VAR)", "(positive? VAR)"},
		rules: []string{
			"(< INT INT)", "(>= INT INT INT)", "(= INT INT)", "(eqv? INT INT)", "(zero? INT)", "(null? LIST)", "(equal? DATUM DATUM)",
			"(not TEST)", "(and TEST TEST)", "(or TEST TEST TEST)", "(if TEST TEST TEST)", "(pair? (member INT LIST))",
			"(ormap (lambda ($a) «TEST») LIST)", "(andmap (lambda ($a) «TEST») LIST)",
		},
	},
	"LIST": {
		leaves: []string{"'()", "'(1 2 3)", "(list VAR VAR)"},
		rules: []string{
			"(list INT INT)", "(cons INT LIST)", "(append LIST LIST)", "(reverse LIST)", "(sort LIST <)", "`(1 ,INT ,@LIST)",
			"(map (lambda ($a) «INT») LIST)", "(filter (lambda ($a) «TEST») LIST)", "(remove INT LIST)", "(remove-duplicates LIST)",
			"(for/list ([$a LIST] [$b (in-range 2)] #:when «TEST») «INT»)", "(build-list 2 (lambda ($a) «INT»))",
			"(map (lambda (%f) (%f)) (let %loop ([%n 2] [$a INT]) (if (zero? %n) '() (cons (lambda () «INT») (%loop (- %n 1) «INT»)))))",
			"((lambda ($a . %rest) (cons «INT» %rest)) INT INT)",
		},
	},
	"ACTION": {
		leaves: []string{"(display VAR)", "(set! VAR 4)", "(set! VAR VAR)"},
		rules: []string{
			"(set! VAR INT)", "(set! VAR INT)", "(when TEST ACTION ACTION)", "(unless TEST ACTION)", "(write DATUM)", "(print DATUM)",
			`(printf "~a ~s ~v~n" DATUM DATUM DATUM)`, "(for-each (lambda ($a) «ACTION») LIST)", "(for ([$a 2]) «ACTION»)",
		},
	},
	"DATUM": {
		leaves: []string{"VAR", "'name", "'|two words|", `"te\"xt"`, `#\x`, `#\space`, "'()", "#f", "1.5", "2/3", "(void)", "car", "''q", "'#:key"},
		rules: []string{
			"INT", "LIST", "TEST", "(list DATUM DATUM)", "(cons DATUM DATUM)", "(vector DATUM DATUM)", "(box DATUM)", "(mcons DATUM DATUM)",
			"(make-point INT DATUM)", "(make-hidden DATUM)", "(make-immutable-hash (list (cons 'key DATUM)))", "(/ INT 7)", "(exact->inexact (/ INT 3))", "(expt 99 (+ 9 (modulo INT 5)))",
			`(format "~a" DATUM)`,
		},
	},
}

// programHeader defines what the grammar's rules use.
const programHeader = `
(define-struct point (x y) #:transparent)
(define-struct hidden (x))
(define setting (make-parameter 0))
(define margin (make-parameter 0 (lambda (n) (+ n (setting)))))
(define (two n) (if (odd? n) n (values n 2)))
(define operator +)
(define (switch-operator!) (set! operator (if (eq? operator +) - +)))
(define (count-down n sum) (if (= n 0) sum (count-down (- n 1) (switch-count-down! sum))))
(define switch-count-down!
  (let ([other (lambda (n sum) (switch-count-down! (* sum 10)))])
    (lambda (result) (let ([old count-down]) (set! count-down other) (set! other old) result))))
`

// program gives a definition and two top-level calls of it.
func (g *generator) program() string {
	return g.fill("(define (%f $a $b) «ACTION DATUM»)\n(%f 3 -1)\n(list (%f 0 2))", 4, nil)
}

var (
	placeholder = regexp.MustCompile(`[A-Z]{3,}|[$%][a-z]+|«|»`)
	variable    = regexp.MustCompile(`\$[a-z]+`)
)

func (g *generator) fill(rule string, depth int, outer []string) string {
	g.names++
	suffix := strconv.Itoa(g.names)
	inner := slices.Clone(outer)
	for _, name := range variable.FindAllString(rule, -1) {
		inner = append(inner, name[1:]+suffix)
	}
	scope := outer
	return placeholder.ReplaceAllStringFunc(rule, func(word string) string {
		switch {
		case word == "«":
			scope = inner
			return ""
		case word == "»":
			scope = outer
			return ""
		case word == "VAR":
			return g.choose(scope)
		case strings.ContainsAny(word, "$%"):
			return word[1:] + suffix
		case depth <= 0:
			return g.fill(g.choose(grammar[word].leaves), 0, scope)
		}
		return g.fill(g.choose(grammar[word].rules), depth-1-g.random.IntN(2), scope)
	})
}

func (g *generator) choose(choices []string) string { return choices[g.random.IntN(len(choices))] }
