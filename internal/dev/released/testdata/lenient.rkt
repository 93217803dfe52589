#lang racket/base
(first (list 1))
