;;; Errors as DrRacket words them

;; Tests compare this text, so it is DrRacket's and not that of shido's reports.
(define (%error-text raised)
  (if (exn? raised)
      (%reword (exn-message raised))
      (format "~v" raised)))

(define (%reword message)
  (match message
    [(pregexp "^sqr: contract violation.*given: ([^\n]*)" (list _ given)) (string-append "sqr: expected a number; given " given)]
    [(pregexp "^(angle|magnitude|real-part|imag-part): contract violation.*given: ([^\n]*)" (list _ who given))
     (format "~a: expects a complex-number, given ~a" who given)]
    [(pregexp "^list-ref: contract violation\n  expected: exact-nonneg[^\n]*\n  given: ([^\n]*)" (list _ given))
     (format "list-ref: index ~a is not an exact nonnegative integer" given)]
    [(pregexp "^((?:string|vector)-ref): contract violation\n  expected: (\\S+)\n  given: ([^\n]*)\n  argument position: 2nd\n[^\n]*(.*)" (list _ who contract given other))
     (format "~a: expects ~a as 2nd argument, given ~a\n  first argument...:~a" who (%contract-text contract) given other)]
    [(pregexp "^make-(string|vector): contract violation\n  expected: exact-nonneg[^\n]*\n  given: ([^\n]*)" (list _ kind given))
     (format "make-~a: expects a valid-~a-length, given ~a" kind kind given)]
    [(pregexp "^(build-list|build-vector): contract violation\n  expected: procedure\\?\n  given: ([^\n]*)" (list _ who given))
     (format "~a: expects (exact-nonnegative-integer? . -> . any/c), given ~a" who given)]
    [(pregexp "^(\\S+): contract violation\n  expected: ([^\n]*)\n  given: ([^\n]*)(?:\n  argument position: (\\w+))?"
              (list _ who contract given position))
     (format "~a: expects ~a~a, given ~a" who (%contract-text contract) (if position (format " as ~a argument" position) "") given)]
    [(pregexp "^(\\S+): arity mismatch;.*\n  expected: (at least )?(\\d+)\n  given: (\\d+)" (list _ who at-least expected given))
     (format "~a: ~a" who (%count-text at-least (string->number expected) (string->number given)))]
    [(pregexp "^application: not a procedure;.*?\n  given: ([^\n]*)" (list _ given))
     (string-append "function call: expected a function after the open parenthesis, but received " given)]
    [(pregexp "^(\\S+): undefined;\n cannot use before" (list _ name))
     (string-append "local variable used before its definition: " name)]
    [(pregexp "^(\\S+): undefined;" (list _ name)) (string-append name " is used here before its definition")]
    [(pregexp "^(modulo|remainder|quotient): undefined for 0" (list _ who)) (string-append who ": division by zero")]
    [_ message]))

(define (%contract-text contract)
  (match contract
    [(pregexp "^\\(and/c (\\S+) (.*)\\)$" (list _ one other))
     (format "a value that is ~a and ~a" (%contract-text one) (%contract-text other))]
    [(pregexp "^\\(not/c (.*)\\)$" (list _ other)) (string-append "a value that is not " (%contract-text other))]
    [(pregexp "^([^() ]+)\\?$" (list _ noun))
     (string-append (if (regexp-match? #px"^[aeiou]" noun) "an " "a ") noun)]
    [_ contract]))

(define (%count-text at-least expected given)
  (define too-few? (< given expected))
  (format "expects ~a~a argument~a, but found ~a"
          (or at-least (if (or too-few? (= expected 0)) "" "only "))
          (if (= expected 0) "no" expected)
          (if (<= expected 1) "" "s")
          (cond [(= given 0) "none"]
                [too-few? (format "only ~a" given)]
                [else given])))
