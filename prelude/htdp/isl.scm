;;; Intermediate Student

(require (except-in htdp/isl+ recur for-each))

(provide (all-from-out htdp/isl+))
