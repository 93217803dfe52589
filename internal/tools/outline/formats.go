package outline

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

type jsonOutline struct {
	Definitions []jsonDefinition `json:"definitions"`
	Roots       []string         `json:"roots"`
	Unused      []string         `json:"unused"`
	Datatypes   []*Datatype      `json:"datatypes,omitempty"`
}

type jsonDefinition struct {
	Name       string   `json:"name"`
	Parameters []string `json:"parameters"` // null for a variable
	Comment    string   `json:"comment"`
	Purpose    string   `json:"purpose,omitempty"`
	Signature  string   `json:"signature,omitempty"`
	Lacks      Lack     `json:"toWrite,omitempty"`
	Tests      int      `json:"tests,omitempty"`
	Passed     *int     `json:"passed,omitempty"`
	Line       int      `json:"line,omitempty"`
	From       string   `json:"from,omitempty"`
	Recursive  bool     `json:"recursive"`
	Uses       []string `json:"uses"`
}

// WriteJSON writes each definition once, with the names of those that it uses.
func (o *Outline) WriteJSON(w io.Writer) error {
	whole := jsonOutline{Definitions: []jsonDefinition{}, Roots: paths(o.Roots), Unused: paths(o.Unused), Datatypes: o.Datatypes}
	for _, d := range o.Definitions {
		j := jsonDefinition{Name: d.Path(), Comment: d.Comment, From: d.From, Recursive: d.Recursive, Uses: paths(d.Uses)}
		j.Purpose, j.Signature, j.Lacks, j.Tests = d.Purpose, d.Contract, d.Lacks, d.Tests
		if o.ran && d.Tests > 0 {
			j.Passed = &d.Passed
		}
		if d.IsFunction {
			j.Parameters = append([]string{}, d.Parameters...)
		}
		if d.From == "" {
			j.Line = d.Span.Line()
		}
		whole.Definitions = append(whole.Definitions, j)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(whole)
}

func paths(definitions []*Definition) []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Path()
	}
	return names
}

// A notation is how a graph language writes each part. A node is a number and a label.
type notation struct {
	start, node, unused, edge, end string
	escape                         func(string) string
}

// Dot gives the graph for Graphviz.
func (o *Outline) Dot() string {
	return o.graph(notation{
		start:  "digraph outline {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n",
		node:   "  n%d [label=\"%s\"];\n",
		unused: "  n%d [style=dashed];\n",
		edge:   "  n%d -> n%d;\n",
		end:    "}\n",
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	})
}

// Mermaid gives the graph as a Mermaid flowchart.
func (o *Outline) Mermaid() string {
	return o.graph(notation{
		start:  "flowchart LR\n",
		node:   "  n%d[\"%s\"]\n",
		unused: "  style n%d stroke-dasharray: 5 5\n",
		edge:   "  n%d --> n%d\n",
		escape: escapeMermaid,
	})
}

// escapeMermaid writes as a code each character that could be read as HTML or Markdown.
func escapeMermaid(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ()-?!/.=+", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

func (o *Outline) graph(n notation) string {
	var text strings.Builder
	text.WriteString(n.start)
	numbers := map[*Definition]int{}
	for i, d := range o.Definitions {
		numbers[d] = i + 1
		label := d.Signature()
		if d.Lacks != "" {
			label += " to write"
		}
		fmt.Fprintf(&text, n.node, numbers[d], n.escape(label))
	}
	for _, d := range o.Definitions {
		for _, used := range d.Uses {
			fmt.Fprintf(&text, n.edge, numbers[d], numbers[used])
		}
	}
	for _, d := range o.Unused {
		fmt.Fprintf(&text, n.unused, numbers[d])
	}
	return text.String() + n.end
}
