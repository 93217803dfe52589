package parser

import (
	"io"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/lexer"
)

// Read takes exactly one datum from in, as Scheme's read does, and leaves the
// rest. Data are not a program: pasted characters stand for themselves, strings
// and vectors are mutable, and #0= labels work.
//
// The error is io.EOF if no datum is left, a diagnostic for faulty text, or
// else that of in or of the meter.
func Read(name string, in io.RuneScanner, options Options) (value.Value, error) {
	scanner := token.NewStreamScanner(name, &meteredInput{RuneScanner: in, meter: options.Meter})
	reader := formReader{lexer: lexer.New(scanner, options), meter: options.Meter, labels: &labels{}}
	node, err := reader.read()
	if inputErr := scanner.Release(); inputErr != nil {
		return value.Absent, inputErr
	}
	if err != nil {
		return value.Absent, err
	}
	datum := node.Datum()
	if err := reader.labels.resolve(&datum); err != nil {
		return value.Absent, err
	}
	return datum, nil
}

// A meteredInput charges for characters, so that an endless token meets a limit.
type meteredInput struct {
	io.RuneScanner
	meter *meter.Meter
	count int
}

func (in *meteredInput) ReadRune() (char rune, size int, err error) {
	const charsPerCharge = 32
	if in.count++; in.count%charsPerCharge == 0 {
		if err := in.meter.AllocateEach(charsPerCharge, value.CharSize); err != nil {
			return 0, 0, err
		}
	}
	return in.RuneScanner.ReadRune()
}
