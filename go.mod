module github.com/shido-scheme/shido

go 1.26.0

require (
	github.com/alecthomas/participle/v2 v2.1.4
	github.com/dlclark/regexp2/v2 v2.15.0
	golang.org/x/text v0.45.0
)

require pgregory.net/rapid v1.3.0
