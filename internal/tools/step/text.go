package step

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// highlight is bold, underlined cyan.
const highlight term.Ink = "1;4;36"

// margin is the number of columns that WriteText puts before a step's lines.
const margin = 2

// WriteText writes the steps for a terminal. Each rule is a comment: with colour
// it follows its step, and without it stands by a marker under the part to be reduced.
func (e Evaluation) WriteText(w io.Writer, color bool) error {
	var text strings.Builder
	for i, step := range e.Steps {
		if step.LeftOut > 0 {
			fmt.Fprintf(&text, "; ... %s\n", step.gap())
		}
		lead := "= "
		if i == 0 && step.LeftOut == 0 {
			lead = "  "
		}
		if color {
			text.WriteString(lead + step.colored(e.columns))
		} else {
			text.WriteString(lead + step.underlined(e.columns))
		}
	}
	for _, note := range e.Notes {
		text.WriteString("; " + term.Safe(note) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteJSON writes the steps for other programs.
func (e Evaluation) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(e)
}

// Page gives the steps as a page shows them. failure may be nil.
func (e Evaluation) Page(title string, failure *source.Diagnostic) page.Steps {
	shown := page.Steps{Frame: page.NewFrame(title, failure, e.Notes), Steps: make([]page.Step, len(e.Steps))}
	shown.Pictures = e.gallery.Pictures()
	for i, s := range e.Steps {
		if s.LeftOut > 0 {
			s.Rule += " (" + s.gap() + " before this)"
		}
		if shown.Steps[i] = (page.Step{Wide: s.marked(), Rule: s.Rule}); s.narrow != s.marked() {
			shown.Steps[i].Narrow = s.narrow
		}
	}
	return shown
}

func (s Step) marked() page.Marked {
	return page.Marked{Before: s.Expr[:s.Start], Part: s.Expr[s.Start:s.End], After: s.Expr[s.End:]}
}

// gap words the steps that are left out before this one.
func (s Step) gap() string {
	if s.LeftOut == 1 {
		return "1 step left out"
	}
	return fmt.Sprintf("%d steps left out", s.LeftOut)
}

// parts gives the text before the mark, inside it and after it, with the margin.
func (s Step) parts() (before, inside, after string) {
	prepare := func(text string) string { return strings.ReplaceAll(term.SafeLines(text), "\n", "\n  ") }
	return prepare(s.Expr[:s.Start]), prepare(s.Expr[s.Start:s.End]), prepare(s.Expr[s.End:])
}

func (s Step) colored(width int) string {
	before, inside, after := s.parts()
	if inside == "" {
		return before + after + "\n"
	}
	style, lines := term.Style{Color: true}, strings.Split(inside, "\n")
	for i, line := range lines {
		code := strings.TrimLeft(line, " ")
		lines[i] = line[:len(line)-len(code)] + style.Paint(highlight, code)
	}
	rule, gap := "; "+term.Safe(s.Rule), "  "
	if term.Width(lastLine("  "+before+inside+after)+gap+rule) > width {
		gap = "\n  "
	}
	return before + strings.Join(lines, "\n") + after + gap + style.Paint(term.Faint, rule) + "\n"
}

func (s Step) underlined(width int) string {
	before, inside, after := s.parts()
	if inside == "" {
		return before + after + "\n"
	}
	first, _, continues := strings.Cut(inside, "\n")
	line, below, hasMore := strings.Cut(inside+after, "\n")
	start, carets, rule := term.Width(lastLine("  "+before)), strings.Repeat("^", term.Width(first)), term.Safe(s.Rule)
	if continues {
		carets += "..."
	}
	marker := ";" + strings.Repeat(" ", start-1) + carets
	switch room := start - term.Width(rule) - 2; {
	case term.Width(marker+" "+rule) <= width:
		marker += " " + rule
	case room > 0:
		marker = ";" + strings.Repeat(" ", room) + rule + " " + carets
	default:
		marker += "\n;" + strings.Repeat(" ", max(min(start, width-term.Width(rule))-1, 1)) + rule
	}
	if hasMore {
		marker += "\n" + below
	}
	return before + line + "\n" + marker + "\n"
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
