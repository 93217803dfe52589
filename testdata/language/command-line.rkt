#lang racket
(define-syntax-rule (show e ...)
  (begin (writeln (with-handlers ([exn? exn-message]) e)) ...))
(define (c . argv)
  (command-line #:program "prog" #:argv argv #:usage-help "Does things." "More."
                #:once-each [("-v" "--verbose") "say more" (displayln "v")] [("-o" "--out") file ("write to <file>" "second line") (displayln file)]
                #:once-any [("-a") "aa" 1] ["-b" x y "bb" (displayln (list x y))] [("-c" "--cc") "cc" 3]
                #:help-labels "Label:"
                #:multi [("-l" "++lib") l "lib" (displayln l)] #:final [("-z") "last" 1]
                #:ps "After." #:args (name [opt "d"] . rest) (list name opt rest)))
(show (c "f")
      (c)
      (c "-v" "-v" "f")
      (c "-a" "-c" "f")
      (c "-x")
      (c "-o")
      (c "-b" "1")
      (c "-vo" "F" "g" "h" "i")
      (c "--" "-v")
      (c "-" "-v")
      (c "-5")
      (c "-1.5" "a")
      (c "-z" "-v")
      (c "++lib" "a" "-l" "b" "x")
      (c "--out=3" "x")
      (c "-vx" "a")
      (c "+x")
      (c "-ob" "1" "2" "3" "4")
      (c "-vz" "-a")
      (c "-zv" "-a")
      (c "--verbose" "-v")
      (command-line #:program "p" #:argv '("a"))
      (command-line #:program "p" #:argv '("a" "b") #:args (x) x)
      (command-line #:program "p" #:argv '() #:args (x y) x)
      (command-line #:program "p" #:argv '("1" "2" "3") #:args (x [y 1]) x)
      (command-line #:program "p" #:argv '("1") #:args r r)
      (command-line #:program "p" #:argv '())
      (command-line #:program "p" #:argv '("-v" "-v") #:once-each ["-v" "v" 1])
      (command-line #:program "p" #:argv '("-v" "x") #:once-each ["-v" => (λ (f) f) '("v")] #:handlers (λ (acc a) (list acc a)) '("a"))
      (parse-command-line "p" #("-v" "-n" "3" "x") `((once-each [("-v") ,(λ (f) 'v) ("v")] [("-n") ,(λ (f n) n) ("n" "num")])) (λ (acc . r) (list acc r)) '("r")))

(define-syntax-rule (show-help clause ...)
  (display (let/ec return
             (command-line #:program "p" #:argv '("--help") clause ... #:handlers (λ (results a [b 1] . c) a) '("a" "b" "c") return))))
(show-help)
(show-help #:once-any ["-a" "a" 1])
(show-help #:usage-help "Does things." "More."
           #:once-each [("-o" "--out") file ("write to <file>" "second line") 1]
           #:once-any ["-a" ("a" "b") 1] ["-b" x y ("c" "d") 1]
           #:help-labels "Label:"
           #:multi [("-l" "++lib") l ("e" "f") 1]
           #:final ["-z" "last" 1]
           #:ps "After.")
