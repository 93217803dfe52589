;; Every kind of line of version 1. Later releases must open this file unchanged.
(marks 1)
(mark "ann" "style" 3/2 "Clear names.
Two lines.")
(mark "ann" "q" ? "Only a comment.")
(mark "Zoé (42)" "style" 0.5)
(mark "Zoé" "q" 1 "The right idea.")
(mark "bob" "style" ? "")
(mark "gone" "style" 2 "")
(work "ann" "0")
(work "ann" "de1806d5e931df49")
(work "Zoé (42)" "de1b6ad5e934bf0c")
(work "bob" "de1806d5e931df49")
