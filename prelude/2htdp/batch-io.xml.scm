;;; XML and HTML as lists

;; Whether v is an X-expression: a string, a symbol, a number or (tag ((attribute "value") ...) part ...).
;; Example: (xexpr? '(p ((id "a")) "hello")) => #t
(define (xexpr? v)
  (match v
    [(list (? symbol?) (list (list (? symbol?) (? string?)) ...) parts ...) (andmap xexpr? parts)]
    [(list (? symbol?) parts ...) (andmap xexpr? parts)]
    [_ (or (string? v) (symbol? v) (number? v))]))

;; The first element of an XML or HTML file as an X-expression, or #false if it has none.
;; Example: (simulate-file read-xexpr "<p id='a'>hi<br></p>") => (p ((id "a")) "hi" (br ()))
(define (read-xexpr name) (%first-element (%contents 'read-xexpr name)))

;; Like read-xexpr, but without the white space between elements. The file may have no other text.
;; Example: (simulate-file read-plain-xexpr "<a> <b/> </a>") => (a () (b ()))
(define (read-plain-xexpr name)
  (let without-blanks ([element (%first-element (%contents 'read-plain-xexpr name))])
    (match element
      [(list* tag attributes parts)
       (for ([text (filter string? parts)] #:unless (regexp-match? #px"^\\s*$" text))
         (error 'eliminate-blanks "Element <~a> is not allowed to contain text ~e" tag text))
       (list* tag attributes (map without-blanks (filter-not string? parts)))]
      [_ element])))

;; HTML's elements that have no parts, and those that end where another of their kind starts.
(define %empty-tags '(area base br col hr img input link meta param))
(define %repeated-tags '(p li dt dd tr td th option))

;; An end tag closes at most so many elements, so that a stray one costs little.
(define %most-left-open 100)

;; Each piece is a comment or a declaration, a tag, an entity, or text. One that is left open takes the rest.
(define %piece
  #px"<!--.*?(?:-->|$)|<[!?][^>]*>?|<(/?)([[:alpha:]][^\\s/>]*)((?:\"[^\"]*\"|'[^']*'|[^>])*?)(/?)(?:>|$)|&(#?\\w+);|([^<&]+|.)")

;; The elements that are open, the innermost first, are each a list in reverse. The last stands for the file.
(define (%first-element text)
  (define (add part open) (cons (cons part (car open)) (cdr open)))
  (define (close open) (add (reverse (car open)) (cdr open)))
  (define (close-all open) (if (null? (cdr open)) (car open) (close-all (close open))))
  (define-values (open tags)
    (for/fold ([open '(())] [tags '()])
              ([piece (in-list (regexp-match* %piece text #:match-select cdr))])
      (match piece
        [(list "/" (app %name tag) _ _ _ _)
         (let ([count (or (for/first ([open tags] [count (in-range 1 %most-left-open)] #:when (eq? open tag)) count) 0)])
           (values (for/fold ([open open]) ([_ count]) (close open)) (drop tags count)))]
        [(list "" (app %name tag) attributes slash _ _)
         (let* ([again? (and (pair? tags) (eq? tag (car tags)) (memq tag %repeated-tags))]
                [open (cons (list (%attributes attributes) tag) (if again? (close open) open))]
                [tags (if again? (cdr tags) tags)])
           (if (or (equal? slash "/") (memq tag %empty-tags))
               (values (close open) tags)
               (values open (cons tag tags))))]
        [(list _ _ _ _ #f #f) (values open tags)]
        [(list _ _ _ _ entity text) (values (add (or text (%entity entity)) open) tags)])))
  (findf pair? (reverse (close-all open))))

(define (%name text) (and text (string->symbol (string-downcase text))))

(define (%attributes text)
  (sort (for/list ([found (regexp-match* #px"([^\\s=]+)(?:\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|(\\S*)))?" text #:match-select cdr)])
          (list (%name (car found)) (or (ormap values (cdr found)) (car found))))
        symbol<? #:key car))

(define %escapes '(("amp" "&") ("lt" "<") ("gt" ">") ("quot" "\"") ("apos" "'")))

(define (%entity name)
  (cond [(assoc name %escapes) => cadr]
        [(and (string-prefix? name "#") (string->number (if (string-prefix? name "#x") name (substring name 1))))]
        [else (string->symbol name)]))

(define (%escaped text pattern)
  (regexp-replace* pattern text (lambda (letter) (~a "&" (car (findf (lambda (escape) (member letter escape)) %escapes)) ";"))))

;; An X-expression as indented XML.
;; Example: (xexpr-as-string '(p "hi")) => "<p>\n  hi\n</p>"
(define (xexpr-as-string element)
  (check-arg 'xexpr->string (and (pair? element) (xexpr? element)) "xexpr" "first" element)
  (with-output-to-string (lambda () (%write-element element "\n"))))

(define (%write-element element line-break)
  (define-values (attributes parts)
    (match (cdr element)
      [(cons (and attributes (list (? pair?) ...)) parts) (values attributes parts)]
      [parts (values '() parts)]))
  (define inner-break (string-append line-break "  "))
  (printf "<~a" (car element))
  (for ([attribute attributes])
    (printf " ~a=\"~a\"" (car attribute) (%escaped (cadr attribute) #px"[&<>\"]")))
  (display (if (null? parts) " />" ">"))
  (for ([part parts] [before (cons '(start) parts)])
    (when (or (pair? part) (pair? before))
      (display inner-break))
    (cond [(pair? part) (%write-element part inner-break)]
          [(string? part) (display (%escaped part #px"[&<>]"))]
          [else (printf "&~a~a;" (if (number? part) "#" "") part)]))
  (unless (null? parts)
    (printf "~a</~a>" line-break (car element))))

(define (%no-web who)
  (error who "programs can't use the network: save the page as a file, and read that"))

;; Refused: programs can't use the network.
;; Example: (procedure? read-xexpr/web) => #t
(define (read-xexpr/web url) (%no-web 'read-xexpr/web))

;; Refused: programs can't use the network.
;; Example: (procedure? read-plain-xexpr/web) => #t
(define (read-plain-xexpr/web url) (%no-web 'read-plain-xexpr/web))

;; Refused: programs can't use the network.
;; Example: (procedure? url-exists?) => #t
(define (url-exists? url) (%no-web 'url-exists?))

;; Refused: programs can't use the network.
;; Example: (procedure? url-html-neighbors) => #t
(define (url-html-neighbors url) (%no-web 'url-html-neighbors))
