// Package shido embeds a Scheme interpreter in a Go program.
package shido
