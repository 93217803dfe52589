// Package wasmtest holds the tests that run the WebAssembly build under Node.
package wasmtest
