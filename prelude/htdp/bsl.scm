;;; Beginning Student

(require (except-in htdp/bsl+ quasiquote unquote unquote-splicing))

(provide (all-from-out htdp/bsl+))
