// Package brackets uses indentation to find where a bracket is missing or extra.
package brackets

import "errors"

// ErrUnbalanced is the cause of an error about brackets or quotes that do not pair up.
var ErrUnbalanced = errors.New("brackets or quotes do not pair up")
