module github.com/shido-scheme/shido

go 1.26
