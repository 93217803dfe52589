package trace

import (
	"encoding/json"
	"io"
)

type jsonCall struct {
	Name       string      `json:"name"`
	Args       []string    `json:"args"`
	Result     *string     `json:"result"`
	Expression bool        `json:"expression,omitempty"`
	Library    bool        `json:"library,omitempty"`
	Tail       bool        `json:"tail,omitempty"`
	Failed     bool        `json:"failed,omitempty"`
	Error      string      `json:"error,omitempty"`
	Folded     int64       `json:"folded,omitempty"`
	Omitted    int64       `json:"omitted,omitempty"`
	Locals     []jsonLocal `json:"locals,omitempty"`
	Loops      []jsonLoop  `json:"loops,omitempty"`
	Calls      []jsonCall  `json:"calls"`
}

type jsonLocal struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type jsonLoop struct {
	Name      string     `json:"name"`
	Variables []string   `json:"variables"`
	Turns     [][]string `json:"turns"`
	Skipped   int64      `json:"skipped,omitempty"`
}

// WriteJSON writes the top call, with the message of the run's error if it has one.
func (t *Trace) WriteJSON(w io.Writer) error {
	top := t.Top.forJSON()
	if t.Failure != nil {
		top.Error = t.Failure.Message
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(top)
}

func (c *Call) forJSON() jsonCall {
	j := jsonCall{
		Name: c.Name, Args: []string{}, Calls: []jsonCall{},
		Expression: c.IsExpression, Library: c.Library, Tail: c.Tail, Failed: c.Failed, Folded: c.Folded, Omitted: c.Omitted,
	}
	for _, local := range c.Locals {
		j.Locals = append(j.Locals, jsonLocal{local.Parameter, local.Value.Text})
	}
	for _, argument := range c.Args {
		if argument.Keyword != "" {
			j.Args = append(j.Args, argument.Keyword)
		}
		j.Args = append(j.Args, argument.Value.Text)
	}
	if c.Result != nil {
		j.Result = &c.Result.Text
	}
	j.addInside(c)
	return j
}

// addInside adds the calls inside c, those in the turns of its loops too.
func (j *jsonCall) addInside(c *Call) {
	for _, inner := range c.Calls {
		if !inner.isPart() {
			j.Calls = append(j.Calls, inner.forJSON())
			continue
		}
		if inner.IsLoop {
			j.Loops = append(j.Loops, inner.loopForJSON())
		}
		j.Omitted += inner.Omitted
		j.Folded += inner.Folded
		j.addInside(inner)
	}
}

func (c *Call) loopForJSON() jsonLoop {
	loop := jsonLoop{Name: c.Name, Turns: make([][]string, len(c.Calls)), Skipped: c.Skipped}
	for i, turn := range c.Calls {
		for _, column := range turn.Args {
			if loop.Turns[i] = append(loop.Turns[i], column.Value.Text); i == 0 {
				loop.Variables = append(loop.Variables, column.Parameter)
			}
		}
	}
	return loop
}
