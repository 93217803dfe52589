;;; Intermediate Student with Lambda

(require (except-in htdp/asl
                    begin begin0 case define-datatype delay match set! shared unless when
                    check-property for-all ==> expect expect-member-of expect-range expect-within Property
                    set-posn-x! set-posn-y! box box? set-box! unbox force promise? gensym sleep current-milliseconds void void?
                    build-vector list->vector make-vector vector vector->list vector-length vector-ref vector-set! vector?
                    make-hash make-hasheq make-hasheqv make-immutable-hash make-immutable-hasheq make-immutable-hasheqv
                    hash-copy hash-count hash-eq? hash-equal? hash-eqv? hash-for-each hash-has-key? hash-map hash-ref
                    hash-ref! hash-remove hash-remove! hash-set hash-set! hash-update hash-update! hash?
                    display newline pretty-print print printf read write
                    with-input-from-file with-input-from-string with-output-to-file with-output-to-string))

(provide (all-from-out htdp/asl))
