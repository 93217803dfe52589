package format

import (
	"strings"

	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// A level is a list, or the whole text, as far as it has been laid out.
type level struct {
	list   *tree.Node
	inside int // the column for a first item on a later line
	items  int // comments aside

	head, second placed
	leader       placed // the first item on the line where the last one starts
}

// A placed item has its line and column.
type placed struct {
	*tree.Node
	line, column int
}

func (l *level) add(item placed) {
	switch l.items++; l.items {
	case 1:
		l.head = item
	case 2:
		l.second = item
	}
	if l.items == 1 || item.line > l.leader.line {
		l.leader = item
	}
}

// indent gives the column for a line that starts after the items so far, by DrRacket's rules.
func (l *level) indent() int {
	if l.items == 0 {
		return l.inside
	}
	style := shape.Of(l.head.Word()).Indent
	switch {
	case !l.list.IsList():
		return l.leader.column
	case style == shape.LikeFold && l.items == 1:
		return l.head.column
	case style == shape.LikeFold && l.items == 2:
		return l.second.column
	case style == shape.LikeLambda && l.items == 1:
		return l.head.column + 3
	case style == shape.LikeBegin && l.items == 1, style != shape.Aligned && style != shape.LikeBegin:
		return l.head.column + 1
	case l.items == 1, l.leader.line > l.head.line:
		return l.leader.column
	case l.head.Kind == token.Keyword, isRule(l.head.Word()), l.items == 2 && l.second.Word() == "...":
		return l.head.column
	}
	return l.head.column + l.head.widthWithGap()
}

// isRule reports whether a word is a line of dashes, as in a rule of inference.
func isRule(word string) bool { return len(word) >= 3 && strings.Trim(word, "-") == "" }

// widthWithGap counts an item's characters, and the blanks after it.
func (p placed) widthWithGap() int {
	after := p.File.Text[p.End:]
	return len([]rune(p.Text())) + len(after) - len(strings.TrimLeft(after, " \t"))
}
