;;; Dates

(define %date-type
  (%make-struct-type 'date #f '(second minute hour day month year week-day year-day dst? time-zone-offset)
                     'transparent 0 #f #f #f))

(define %date*-type
  (%make-struct-type 'date* %date-type '(nanosecond time-zone-name) 'transparent 0 #f #f #f))

;; The date of a moment counted in seconds from the start of 1970, in local time or else UTC.
;; Example: (date-year (seconds->date 0 #f)) => 1970
(define (seconds->date seconds [local? #t])
  (%check 'seconds->date 0 rational? "real?" "a number of seconds" seconds)
  (let* ([whole (exact-floor seconds)]
         [fields (%date-fields whole local?)]
         [nanosecond (exact-floor (* (- (inexact->exact seconds) whole) 1000000000))])
    (%struct-build %date*-type (append (drop-right fields 1) (list nanosecond (last fields))))))

;; The local date and time now.
;; Example: (date? (current-date)) => #t
(define (current-date)
  (seconds->date (/ (current-inexact-milliseconds) 1000)))

;; The seconds from the start of 1970 to a moment, in local time or else UTC.
;; Example: (find-seconds 0 0 0 2 1 1970 #f) => 86400
(define (find-seconds second minute hour day month year [local? #t])
  (%date-seconds local? second minute hour day month year))

;; The seconds from the start of 1970 to a date, taken as local time or else UTC.
;; Example: (date->seconds (seconds->date 86400 #f) #f) => 86400
(define (date->seconds d [local? #t])
  (find-seconds (date-second d) (date-minute d) (date-hour d) (date-day d) (date-month d) (date-year d) local?))

;; Whether v is a date.
;; Example: (date? 2001) => #f
(define date? (%struct-predicate %date-type 'date?))

;; The second of a date, from 0 to 59.
;; Usage: (date-second date)
;; Example: (date-second (seconds->date 1000000000 #f)) => 40
(define date-second (%struct-accessor %date-type 'date-second 0))

;; The minute of a date, from 0 to 59.
;; Usage: (date-minute date)
;; Example: (date-minute (seconds->date 1000000000 #f)) => 46
(define date-minute (%struct-accessor %date-type 'date-minute 1))

;; The hour of a date, from 0 to 23.
;; Usage: (date-hour date)
;; Example: (date-hour (seconds->date 1000000000 #f)) => 1
(define date-hour (%struct-accessor %date-type 'date-hour 2))

;; The day of the month, from 1.
;; Usage: (date-day date)
;; Example: (date-day (seconds->date 1000000000 #f)) => 9
(define date-day (%struct-accessor %date-type 'date-day 3))

;; The month of a date, from 1 to 12.
;; Usage: (date-month date)
;; Example: (date-month (seconds->date 1000000000 #f)) => 9
(define date-month (%struct-accessor %date-type 'date-month 4))

;; The year of a date.
;; Usage: (date-year date)
;; Example: (date-year (seconds->date 1000000000 #f)) => 2001
(define date-year (%struct-accessor %date-type 'date-year 5))

;; The day of the week, from 0 for Sunday.
;; Usage: (date-week-day date)
;; Example: (date-week-day (seconds->date 1000000000 #f)) => 0
(define date-week-day (%struct-accessor %date-type 'date-week-day 6))

;; The day of the year, from 0.
;; Usage: (date-year-day date)
;; Example: (date-year-day (seconds->date 1000000000 #f)) => 251
(define date-year-day (%struct-accessor %date-type 'date-year-day 7))

;; Whether daylight saving time is in force.
;; Usage: (date-dst? date)
;; Example: (date-dst? (seconds->date 1000000000 #f)) => #f
(define date-dst? (%struct-accessor %date-type 'date-dst? 8))

;; How many seconds a date's time zone is ahead of UTC.
;; Usage: (date-time-zone-offset date)
;; Example: (date-time-zone-offset (seconds->date 1000000000 #f)) => 0
(define date-time-zone-offset (%struct-accessor %date-type 'date-time-zone-offset 9))

;; The parameter that chooses date->string's style: 'american or 'iso-8601.
;; Example: (date-display-format) => american
(define date-display-format
  (make-parameter 'american
                  (lambda (style)
                    (unless (memq style '(american iso-8601))
                      (raise-argument-error 'date-display-format "(or/c 'american 'iso-8601)" style))
                    style)))

;; A date as text, with the time of day if time? is true.
;; Example: (date->string (seconds->date 1000000000 #f) #t) => "Sunday, September 9th, 2001 1:46:40am"
(define (date->string d [time? #f])
  (%check 'date->string 0 date? "date?" "a date" d)
  (if (eq? (date-display-format) 'american)
      (string-append (%american-day d) (if time? (%american-time d) ""))
      (string-append (format "~a-~a-~a" (date-year d) (%two-digits (date-month d)) (%two-digits (date-day d)))
                     (if time? (%clock-time "T" (%two-digits (date-hour d)) d "") ""))))

(define (%two-digits n)
  (~r n #:min-width 2 #:pad-string "0"))

(define (%clock-time before hour d after)
  (format "~a~a:~a:~a~a" before hour (%two-digits (date-minute d)) (%two-digits (date-second d)) after))

(define (%american-time d)
  (%clock-time " " (+ 1 (modulo (- (date-hour d) 1) 12)) d (if (< (date-hour d) 12) "am" "pm")))

(define (%american-day d)
  (format "~a, ~a ~a~a, ~a"
          (vector-ref #(Sunday Monday Tuesday Wednesday Thursday Friday Saturday) (date-week-day d))
          (vector-ref #(January February March April May June July August September October November December)
                      (- (date-month d) 1))
          (date-day d)
          (case (date-day d) [(1 21 31) "st"] [(2 22) "nd"] [(3 23) "rd"] [else "th"])
          (date-year d)))
