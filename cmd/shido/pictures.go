package main

import _ "github.com/shido-scheme/shido/builtins/pictures" // the command has the libraries that an embedder must ask for
