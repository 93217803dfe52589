// Package recipe says how a release's binary is built, so that the benchmarks measure the same one.
package recipe

// Variables gives what to add to go's environment. The experiment is an
// allocator with code for each small size, which suits pairs and closures.
func Variables() []string { return []string{"CGO_ENABLED=0", "GOEXPERIMENT=sizespecializedmalloc"} }

// Arguments gives go's arguments, for the root of a clone.
func Arguments(version, output string) []string {
	return []string{"build", "-trimpath", "-ldflags=-s -w -X main.release=" + version, "-o", output, "./cmd/shido"}
}
