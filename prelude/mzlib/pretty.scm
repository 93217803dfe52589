;;; Pretty printing under its old name, (lib "pretty.ss")

(provide pretty-display pretty-print-columns (rename-out [pretty-write pretty-print]))
