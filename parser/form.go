package parser

import (
	"errors"
	"io"
	"slices"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/lexer"
)

// batch is how many pieces may wait for the grammar. Beyond it, each datum is
// parsed as soon as it ends, which bounds memory and keeps a long list below
// participle's limit on repetition.
const batch = 1024

// longText is the size from which a text is read in a hurry, as the library is.
const longText = 64 << 10

// nodeSize is what a node and the pointers to it cost the meter.
const nodeSize = 112

// A formReader collects the tokens of one top-level form, and has the grammar parse them.
type formReader struct {
	lexer  *lexer.Lexer
	meter  *meter.Meter
	labels *labels // set when reading data, not a program
	hurry  bool    // plain data go round the grammar, which would make half of all the garbage

	strings map[string]value.Value // the program's literals so far, by their spelling

	first, last token.Token // of the form so far
	pieces      []piece
	nodes       []*syntax.Node // of the ready pieces, in order
	starts      []start        // of the data that have not ended, outermost first
	repeats     int            // items made by vectors that state their length
	isPlain     bool           // it has no dot and no # before a datum, so the grammar can find no fault in it
}

// A piece is a token of the grammar.
type piece struct {
	token.Token
	from, to int // its share of nodes, which is empty unless it is ready
}

// A start is the piece that begins a list or a quoted datum.
type start struct {
	piece, dots int
	nested      bool // another list or quoted datum has begun inside it
}

// read gives the next form, or io.EOF.
func (r *formReader) read() (*syntax.Node, error) {
	r.pieces, r.nodes, r.starts, r.repeats = r.pieces[:0], nil, r.starts[:0], 0
	r.isPlain = true
	for {
		next, err := r.lexer.Next()
		if r.last = next.Token; len(r.pieces) == 0 {
			r.first = next.Token
		}
		if err != nil {
			return nil, err
		}
		if next.Kind == token.End {
			return nil, io.EOF
		}
		if err := r.add(next); err != nil {
			return nil, err
		}
		if next.Last {
			return r.nodes[0], nil
		}
	}
}

func (r *formReader) add(next lexer.Token) error {
	if err := r.meter.Allocate(nodeSize); err != nil {
		return err
	}
	mark := piece{next.Token, len(r.nodes), len(r.nodes)}
	switch next.Kind {
	case token.Open, token.Prefix:
		if err := r.labels.declare(next.Token); err != nil {
			return err
		}
		r.isPlain = r.isPlain && next.Text()[0] != '#'
		if n := len(r.starts); n > 0 {
			r.starts[n-1].nested = true
		}
		r.starts = append(r.starts, start{piece: len(r.pieces)})
		r.pieces = append(r.pieces, mark)
	case token.Dot:
		r.isPlain = false
		list := &r.starts[len(r.starts)-1]
		if list.dots++; list.dots > 2 {
			return misplacedDot(next.Span)
		}
		r.pieces = append(r.pieces, mark)
	case token.Close:
		r.pieces = append(r.pieces, mark)
	default:
		atom, err := r.atom(next)
		if err != nil {
			return err
		}
		r.addReady(atom)
	}
	if next.Completes == 0 {
		return nil
	}
	outermost := len(r.starts) - next.Completes
	ended := r.starts[outermost]
	if r.starts = r.starts[:outermost]; next.Last || !ended.nested || r.isBulk() {
		return r.reduce(ended)
	}
	return nil
}

// isBulk reports whether each datum is parsed as soon as it ends: in data, in a huge form, or in a hurry.
func (r *formReader) isBulk() bool {
	return r.labels != nil || len(r.pieces) > batch || r.hurry && r.isPlain
}

// addReady adds a node to the run before it, or starts a run.
func (r *formReader) addReady(node *syntax.Node) {
	r.nodes = append(r.nodes, node)
	if n := len(r.pieces); n >= 2 && r.pieces[n-1].Kind == ready {
		// After a prefix or a dot, the grammar must see exactly one datum.
		if before := r.pieces[n-2].Kind; before != token.Prefix && before != token.Dot {
			r.pieces[n-1].to++
			return
		}
	}
	r.pieces = append(r.pieces, piece{token.Token{Kind: ready}, len(r.nodes) - 1, len(r.nodes)})
}

// reduce replaces the last pieces, which are one datum, with its node.
func (r *formReader) reduce(ended start) error {
	from := ended.piece
	node, err := r.parse(from, ended.nested)
	if err != nil {
		return err
	}
	r.pieces, r.nodes = r.pieces[:from], r.nodes[:r.pieces[from].from]
	r.addReady(node)
	return nil
}

func (r *formReader) parse(from int, nested bool) (*syntax.Node, error) {
	if !nested || r.isBulk() {
		if node, err := r.shortcut(r.pieces[from:]); node != nil || err != nil {
			return node, err
		}
	}
	tokens, err := plexer.Upgrade(&feed{pieces: r.pieces, next: from})
	if err != nil {
		return nil, err
	}
	parsed, err := grammar().ParseFromLexer(tokens)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, misplacedDot(r.dotBefore(failure.Position().Offset))
	} else if err != nil {
		return nil, err
	}
	return r.build(parsed)
}

// shortcut makes the node for 'a, (a b c) or (a . b) whose parts are ready, and
// gives nil for all else. These leave the grammar nothing to decide, and going
// round it is ten times faster. It serves lists of atoms, and whatever is read in bulk.
func (r *formReader) shortcut(pieces []piece) (*syntax.Node, error) {
	first, last := pieces[0], pieces[len(pieces)-1]
	run := r.nodes[pieces[1].from:pieces[1].to]
	switch {
	case len(pieces) == 2 && first.Kind == token.Prefix:
		return r.prefixed(first.Token, run[0]), nil
	case first.Kind == token.Prefix && pieces[1].Kind == token.Open:
		inner, err := r.shortcut(pieces[1:])
		if inner == nil || err != nil {
			return nil, err
		}
		return r.prefixed(first.Token, inner), nil
	case len(pieces) == 2, len(pieces) == 3 && len(run) > 0:
		return r.bracketed(first, last, slices.Clone(run))
	case len(pieces) == 5 && len(run) > 0 && first.Text() == "(" && pieces[2].Kind == token.Dot && pieces[3].Kind == ready:
		list, _ := r.bracketed(first, last, slices.Clone(run))
		return list, r.setTail(list, r.nodes[pieces[3].from])
	}
	return nil, nil
}

// dotBefore finds the dot that the grammar stumbled over at a piece. It can be
// nothing else, since the lexer has matched the brackets and the prefixes.
func (r *formReader) dotBefore(index int) source.Span {
	depth := 0
	for i := min(index, len(r.pieces)-1); i >= 0; i-- {
		switch kind := r.pieces[i].Kind; {
		case kind == token.Dot && depth == 0:
			return r.pieces[i].Span
		case kind == token.Close && i < index:
			depth++
		case kind == token.Open && i < index:
			depth--
		}
	}
	return r.first.Span
}

func misplacedDot(dot source.Span) error {
	return source.Errorf(dot, "a dot needs something before it and exactly one thing after it, as in (1 . 2)")
}
