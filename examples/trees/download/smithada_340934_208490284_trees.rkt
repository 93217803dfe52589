#lang racket
(require "tree.rkt")
(define (height tree) 0)
