package parser

import "testing"

// Every run of shido builds the grammar once.
func BenchmarkBuildGrammar(b *testing.B) {
	for b.Loop() {
		buildGrammar()
	}
}
