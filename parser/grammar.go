package parser

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/shido-scheme/shido/internal/read/token"
)

// A datum is the whole grammar. Lists of every shape share one alternative,
// since alternatives with a common prefix would take exponential time.
type datum struct {
	Tokens []plexer.Token

	Ready    bool     `parser:"  @Ready"`
	Prefixed *datum   `parser:"| Prefix @@"`
	Items    []*datum `parser:"| Open @@*"`
	Dotted   *datum   `parser:"  (Dot @@"`
	Infixed  []*datum `parser:"  (Dot @@+)? )? Close"`
}

// ready is the token for neighbouring data that already have their nodes: a run
// of atoms, mostly. One token for them all keeps a long list quick and small.
const ready = token.Word

// grammar is built on first use, and shared by all parsers.
var grammar = sync.OnceValue(buildGrammar)

func buildGrammar() *participle.Parser[datum] {
	return participle.MustBuild[datum](participle.Lexer(terminals{}), participle.UseLookahead(0))
}

// terminals tells participle the names of the tokens.
type terminals struct{}

func (terminals) Symbols() map[string]plexer.TokenType {
	return map[string]plexer.TokenType{
		"EOF":    plexer.EOF,
		"Ready":  plexer.TokenType(ready),
		"Prefix": plexer.TokenType(token.Prefix),
		"Open":   plexer.TokenType(token.Open),
		"Dot":    plexer.TokenType(token.Dot),
		"Close":  plexer.TokenType(token.Close),
	}
}

// Lex is never called: given a whole text, participle would hold all its tokens at once.
func (terminals) Lex(string, io.Reader) (plexer.Lexer, error) { return nil, errors.ErrUnsupported }

// A feed hands participle the pieces from next on. A token's offset is its piece's index.
type feed struct {
	pieces []piece
	next   int
}

func (f *feed) Next() (plexer.Token, error) {
	at := plexer.Position{Offset: f.next}
	if f.next == len(f.pieces) {
		return plexer.EOFToken(at), nil
	}
	f.next++
	return plexer.Token{Type: plexer.TokenType(f.pieces[at.Offset].Kind), Pos: at}, nil
}
