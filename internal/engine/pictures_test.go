package engine_test

import _ "github.com/shido-scheme/shido/builtins/pictures" // so that TestEveryLibrary meets its libraries too
