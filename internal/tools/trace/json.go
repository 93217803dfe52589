package trace

import (
	"encoding/json"
	"io"
)

type jsonCall struct {
	Name       string     `json:"name"`
	Args       []string   `json:"args"`
	Result     *string    `json:"result"`
	Expression bool       `json:"expression,omitempty"`
	Library    bool       `json:"library,omitempty"`
	Tail       bool       `json:"tail,omitempty"`
	Failed     bool       `json:"failed,omitempty"`
	Error      string     `json:"error,omitempty"`
	Folded     int64      `json:"folded,omitempty"`
	Omitted    int64      `json:"omitted,omitempty"`
	Calls      []jsonCall `json:"calls"`
}

// WriteJSON writes the top call, with the message of the run's error if it has one.
func (t *Trace) WriteJSON(w io.Writer, message string) error {
	top := t.Top.forJSON()
	top.Error = message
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
	for _, argument := range c.Args {
		if argument.Keyword != "" {
			j.Args = append(j.Args, argument.Keyword)
		}
		j.Args = append(j.Args, argument.Value.Text)
	}
	if c.Result != nil {
		j.Result = &c.Result.Text
	}
	for _, inner := range c.Calls {
		j.Calls = append(j.Calls, inner.forJSON())
	}
	return j
}
