package lsp

import (
	"strings"
	"testing"
)

// Each program has the variant's name wherever LEAF stands, and last of all in a clause.
var programsWithVariants = []string{
	"#lang eopl\n(define-datatype tree tree? (LEAF (n number?)))\n(cases tree (LEAF 1) (LEAF (n) n))",
	"#lang eopl\n(sllgen:make-define-datatypes '((n (digit) number)) '((tree (n) LEAF)))\n(cases tree (LEAF 1) (LEAF (n) n))",
	"#lang plai\n(define-type tree [LEAF (n number?)])\n(type-case tree (LEAF 1) [LEAF (n) n])",
}

func withClauseFor(text, name string) string {
	return strings.Replace(strings.Replace(text, "LEAF", "leaf", 2), "LEAF", name, 1)
}

func TestAClauseMentionsItsVariant(t *testing.T) {
	for _, text := range programsWithVariants {
		e := newEditor(t).open("a.rkt", withClauseFor(text, "le‸af"))
		column := strings.Index(strings.Split(text, "\n")[1], "LEAF")
		if found := ask[[]location](e, "definition"); len(found) != 1 || found[0].Range.Start != (position{1, column}) {
			t.Error(text, "is defined at", found)
		}
		e.apply(ask[workspaceEdit](e, "rename", "newName", "tip"))
		expect(t, text, e.texts["a.rkt"], strings.ReplaceAll(text, "LEAF", "tip"))
	}
}

func TestAMisspeltVariantOrTypeHasAQuickFix(t *testing.T) {
	for _, text := range programsWithVariants {
		right := withClauseFor(text, "leaf")
		for _, wrong := range []string{withClauseFor(text, "la‸ef"), strings.Replace(right, "tree (leaf 1)", "tr‸e (leaf 1)", 1)} {
			e := newEditor(t).open("a.rkt", wrong)
			e.act("quickfix")
			expect(t, wrong, e.texts["a.rkt"], right)
		}
	}
}
