package number

// A Generator is L'Ecuyer's MRG32k3a, which gives the numbers that Racket's
// random does. It holds the last three terms of two recurrences, newest first.
type Generator [6]int64

// The moduli of the two recurrences. RandomRange is also the most values that Below can choose from.
const (
	RandomRange   = 4294967087
	secondModulus = 4294944443
)

func modulusOf(term int) int64 {
	if term < 3 {
		return RandomRange
	}
	return secondModulus
}

// SeededGenerator gives the state after (random-seed seed), for a seed below 2³¹.
// Higher bits are stirred in too.
func SeededGenerator(seed uint64) Generator {
	g := Generator{1062452522, 2961816100, 342112271, 2854655037, 3321940838, 3542344109}
	for round := 0; round < 2 || seed != 0; round++ {
		g.stir(uint32(seed & 0xFFFF))
		seed >>= 16
	}
	return g
}

// stir adds the output of a small multiply-with-carry generator to each term.
func (g *Generator) stir(state uint32) {
	next := func() uint32 {
		low := state & 0xFFFF
		state = 30903*low + state>>16
		return low
	}
	for i := range g {
		var least uint32
		if i%3 == 0 {
			least = 1 // a recurrence must not be all zeros
		}
		span := uint32(modulusOf(i)) - least
		noise := next()<<16 + next()
		g[i] = int64(least + (uint32(g[i])+noise%span)%span)
	}
}

// Valid reports whether g is a state that the generator can be in.
func (g *Generator) Valid() bool {
	for i, term := range g {
		if term < 0 || term >= modulusOf(i) {
			return false
		}
	}
	return g[0]|g[1]|g[2] != 0 && g[3]|g[4]|g[5] != 0
}

func (g *Generator) next() int64 {
	first := floorMod(1403580*g[1]-810728*g[2], RandomRange)
	second := floorMod(527612*g[3]-1370589*g[5], secondModulus)
	*g = Generator{first, g[0], g[1], second, g[3], g[4]}
	return floorMod(first-second, RandomRange)
}

func floorMod(n, modulus int64) int64 { return (n%modulus + modulus) % modulus }

// Float gives a number strictly between 0 and 1.
func (g *Generator) Float() float64 { return float64(g.next()+1) * (1.0 / (RandomRange + 1)) }

// Below gives an integer from 0 to n-1.
func (g *Generator) Below(n int64) int64 {
	share := RandomRange / n
	for {
		if choice := g.next() / share; choice < n {
			return choice
		}
	}
}
