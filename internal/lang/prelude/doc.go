package prelude

import "strings"

// Doc reads the comment directly above the definition. A line with no label
// continues the part before it.
func (d *Definition) Doc() Doc {
	var doc Doc
	part := &doc.Help
	for line := range strings.Lines(d.Comment()) {
		line = strings.TrimSpace(strings.TrimLeft(line, ";"))
		separator := " "
		if usage, found := strings.CutPrefix(line, "Usage: "); found {
			part, line, separator = &doc.Usage, usage, "\n"
		} else if example, found := strings.CutPrefix(line, "Example: "); found {
			part, line, separator = &doc.Example, example, "\n"
		} else if strings.HasPrefix(line, pureLabel) {
			part = new(string)
		}
		if *part != "" {
			*part += separator
		}
		*part += line
	}
	if doc.Usage == "" {
		doc.Usage = d.header()
	}
	return doc
}

// pureLabel starts a line that says why a definition has no effect, though it changes something inside.
const pureLabel = "Pure: "

// IsPure reports whether the comment above the definition has such a line.
func (d *Definition) IsPure() bool { return strings.Contains(d.Comment(), ";; "+pureLabel) }

// Comment gives the comment lines directly above the definition, as written.
func (d *Definition) Comment() string {
	text := d.file.text().Text
	start := d.start
	for start > 0 {
		previous := strings.LastIndexByte(text[:start-1], '\n') + 1
		if !strings.HasPrefix(text[previous:], ";") || strings.HasPrefix(text[previous:], ";;;") {
			break
		}
		start = previous
	}
	return text[start:d.start]
}

// header gives the (name parameter ...) after define on one line, or only the name.
func (d *Definition) header() string {
	_, rest, _ := strings.Cut(d.Span().Text(), " ")
	if !strings.HasPrefix(rest, "(") {
		return d.Name
	}
	depth, inString := 0, false
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '(':
			depth++
		case c == ')' && depth > 1:
			depth--
		case c == ')':
			return strings.Join(strings.Fields(rest[:i+1]), " ")
		}
	}
	return d.Name
}
