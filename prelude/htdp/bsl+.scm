;;; Beginning Student with List Abbreviations

(require (except-in htdp/isl
                    local let let* letrec time procedure? apply compose
                    map filter foldl foldr andmap ormap memf argmax argmin build-list build-string sort quicksort))

(provide (all-from-out htdp/isl))
