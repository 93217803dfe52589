package parity

import (
	"math/rand/v2"
	"strings"
)

// levelRules has a line for each kind of call. Before the colon are functions; after
// it, the arguments that each is tried with. A line with no colon is tried as it is.
const levelRules = `+ - * / max min: NUM NUM
+ - * / < <= = > >=: NUM
< <= = > >= expt atan make-rectangular: NUM NUM
+ * < >=: NUM NUM NUM
abs add1 sub1 sqr sqrt ceiling floor round sgn numerator denominator exact->inexact inexact->exact number->string: NUM
acos asin atan cos cosh exp log sin sinh tan: NUM
exact? inexact? negative? positive? zero?: NUM
angle conjugate imag-part real-part magnitude: COMPLEX
make-polar: NAT 0
gcd lcm modulo quotient remainder: INT INT
even? odd? integer-sqrt: INT
number->string-digits: NUM NAT
=~: NUM NUM NUM
boolean? char? complex? cons? empty? eof-object? false? image? integer? list? null? number? posn? rational? real?: ANY
string? struct? symbol? procedure? box? hash? promise? vector? void? identity list box: ANY
eq? eqv?: ATOM ATOM
equal? list make-posn image=? vector: ANY ANY
equal~?: LIST LIST NUM
not boolean->string: BOOL
boolean=?: BOOL BOOL
symbol->string: SYM
symbol=?: SYM SYM
posn-x posn-y: POSN
first rest car cdr length reverse list->vector: LIST
second third fourth fifth sixth seventh eighth cadr cddr caddr cdddr cadddr: LIST
caar cdar caaar caadr cadar cdaar cdadr cddar: TREE
cons member member? remove remove-all: ANY LIST
memq memq? memv: ATOM LIST
append: LIST LIST
append: LIST LIST LIST
list*: ANY ANY LIST
list-ref: LIST NAT
make-list make-vector: NAT ANY
assoc assq: SYM TABLE
range: INT INT STEP
char->integer char-alphabetic? char-downcase char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?: CHAR
char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char<=? char<? char=? char>=? char>? string: CHAR CHAR
integer->char int->string: CODE
list->string: (list CHAR CHAR)
implode: (list LETTER LETTER)
make-string: NAT CHAR
replicate: NAT STR
string->int: LETTER
explode string->list string->number string->symbol string-copy string-downcase string-upcase string-length: STR
string-alphabetic? string-lower-case? string-numeric? string-upper-case? string-whitespace?: STR
string-append string<=? string<? string=? string>=? string>? string-ci=?: STR
string-append string-contains? string-contains-ci? string<=? string<? string=? string>=? string>?: STR STR
string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?: STR STR
string-ith string-ref substring: STR NAT
substring: STR NAT NAT
format: "~a and ~s, ~v" ANY ANY ANY
error: STR ANY
error: SYM STR ANY
andmap ormap filter memf: TEST NUMS
map argmax argmin for-each: FUNCTION NUMS
map: OPERATOR NUMS NUMS
foldl foldr: OPERATOR NUM NUMS
apply: OPERATOR NUMS
build-list build-vector: NAT FUNCTION
build-string: NAT integer->char
sort quicksort: NUMS ORDER
vector->list vector-length: VECTOR
vector-ref: VECTOR NAT
make-hash make-hasheq make-hasheqv make-immutable-hash make-immutable-hasheq make-immutable-hasheqv: (list (list SYM ANY))
hash-copy hash-count hash-eq? hash-equal? hash-eqv?: HASH
hash-has-key? hash-ref hash-remove hash-remove!: HASH SYM
hash-ref hash-ref! hash-set hash-set!: HASH SYM NUM
hash-update hash-update!: HASH SYM FUNCTION
hash-map hash-for-each: HASH list
display write print void force: ANY
pretty-print: (list 1 'a "b" (make-posn #true 0))
printf: "~a ~s ~v" ANY ANY ANY
(list e pi empty null eof true false)
(list (random 1) (integer? (current-seconds)))
(list (newline) (sleep 0) (symbol? (gensym)) (integer? (current-milliseconds)))
(if BOOL ANY ANY)
(and BOOL BOOL)
(or BOOL BOOL BOOL)
(cond [BOOL ANY] [BOOL ANY])
(cond [BOOL ANY] [else ANY])
(if BOOL ANY ..)
(if BOOL (... ANY) ....)
(if BOOL ..... ......)
(quote name)
(quasiquote (a (unquote ANY) (unquote-splicing LIST) z))
(map (compose FUNCTION FUNCTION) NUMS)
(local [(define x NUM) (define (f y) (+ x y)) (define g (λ (y) y))] (f (g NUM)))
(local [(define-struct pair [left right])] (list (make-pair ANY ANY) (pair? ANY) (pair-left (make-pair ANY ANY))))
(let ([x ANY] [f (lambda (y) y)]) (f x))
(let* ([x NUM] [y (+ x 1)]) (list x y))
(letrec ([f (lambda (n) (if (< n 1) ANY (f (- n 1))))]) (f NAT))
(recur sum ([n NAT]) (if (< n 1) 0 (+ n (sum (- n 1)))))
(local [(define x ANY)] (list (begin0 x (set! x ANY)) x))
(let ([p POSN]) (begin (set-posn-x! p ANY) (set-posn-y! p ANY) p))
(let ([v VECTOR]) (begin (vector-set! v NAT ANY) v))
(let ([b (box ANY)]) (begin (set-box! b ANY) (unbox b)))
(list (when BOOL ANY) (unless BOOL ANY))
(case ATOM [(0 1 a) ANY] [(2 b) ANY])
(match ANY [(list x y) y] [(cons x _) x] [(vector x) x] [(struct posn (x y)) x] [_ 'other])
(force (delay ANY))
(shared ([a (cons ANY b)] [b (cons ANY a)]) a)
(local [(define-datatype shape [dot] [disc radius])] (list (shape? ANY) (shape? (make-dot)) (make-disc ANY)))
(with-input-from-string "(1 a \"b\")" read)
(with-output-to-string (lambda () (write ANY)))`

// levelPhrases are the kinds of argument. Those of Beginning Student's functions are in Beginning Student.
var levelPhrases = map[string]string{
	"NAT": "0|1|1|2|3|5", "INT": "NAT|NAT|-1|-4|12", "STEP": "1|2|-1|0.5", "CODE": "32|65|97|955",
	"NUM": "INT|INT|1/3|-7/2|0.25|2.5|#i2.0|#i-0.5|12345678901234567890.5", "COMPLEX": "NUM|3+4i|-2i",
	"BOOL": "#true|#false", "SYM": "'a|'b|'Cat", "ATOM": "NAT|SYM|BOOL|CHAR|'()", "POSN": "(make-posn ATOM NUM)",
	"CHAR": `#\a|#\Z|#\7|#\space|#\λ`, "LETTER": `"a"|"Z"|" "|"é"`, "STR": `LETTER|""|"cat"|"Hello, World"|"12"|"-0.5"|"a\"b"`,
	"NUMS": "'()|(list NUM)|(list INT INT)|(list INT INT INT)", "LIST": "NUMS|(list ATOM STR)|(list 1 2 3 4 5 6 7 8)|(list NUMS POSN SYM)",
	"TREE": "LIST|(list LIST LIST)|(list (list LIST 1 2) (list LIST 3))", "TABLE": "'()|(list (list SYM NUM) (list SYM STR))",
	"ANY":  "NUM|ATOM|STR|LIST|POSN",
	"TEST": "even?|positive?|number?|add1", "FUNCTION": "add1|sqr|-|number->string", "OPERATOR": "+|-|max|list", "ORDER": "<|>|+",
	"VECTOR": "(vector)|(vector ANY ANY ANY)", "HASH": "(make-hash (list (list SYM NUM)))|(make-immutable-hasheq (list (list SYM NUM)))",
}

// levelCalls spells out levelRules, as one expression each.
func levelCalls() (calls []string) {
	for rule := range strings.SplitSeq(levelRules, "\n") {
		functions, arguments, isFamily := strings.Cut(rule, ": ")
		if !isFamily {
			calls = append(calls, rule)
			continue
		}
		for function := range strings.FieldsSeq(functions) {
			calls = append(calls, "("+function+" "+arguments+")")
		}
	}
	return calls
}

// fillLevel chooses a phrase for each capital word. If careless, some are of any kind.
func fillLevel(random *rand.Rand, rule string, careless bool) string {
	return kindOfPhrase.ReplaceAllStringFunc(rule, func(kind string) string {
		if careless && random.IntN(2) == 0 {
			kind = "ANY"
		}
		choices := strings.Split(levelPhrases[kind], "|")
		return fillLevel(random, choices[random.IntN(len(choices))], false)
	})
}
