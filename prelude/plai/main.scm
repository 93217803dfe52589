;;; Programming Languages: Application and Interpretation

(require plai/datatype (rename-in plai/test-harness [plai-error error]))

(provide (all-from-out plai/datatype plai/test-harness))
