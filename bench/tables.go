package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	absent = "–"
	failed = "failed"
)

// A measure is one kind of cost.
type measure struct {
	title  string
	format string
	of     func(sample) float64
}

func seconds(s sample) float64   { return s.cpu.Seconds() }
func mebibytes(s sample) float64 { return float64(s.peakBytes) / (1 << 20) }

// comparison gives a table for CPU time and one for peak memory.
func comparison(races []race, peers []peer, runs int) string {
	var text strings.Builder
	for _, cost := range []measure{
		{title: "CPU time", format: "%.2f s", of: seconds},
		{title: "Peak memory", format: "%.0f MiB", of: mebibytes},
	} {
		fmt.Fprintf(&text, "%s, best of %d: shido's, then shido's divided by each peer's.\n\n%s\n",
			cost.title, runs, markdown(cost.table(races, peers)))
	}
	return text.String()
}

func (m measure) table(races []race, peers []peer) [][]string {
	header := []string{"program", "shido"}
	means := []string{"geometric mean", ""}
	worst := []string{"worst", ""}
	rows := make([][]string, len(races))
	for i, race := range races {
		rows[i] = []string{race.name, m.amount(race.results[0])}
	}
	for _, other := range peers {
		var ratios []float64
		for i, race := range races {
			ratio, instead := m.ratio(race, other.name)
			if instead != "" {
				rows[i] = append(rows[i], instead)
				continue
			}
			ratios = append(ratios, ratio)
			rows[i] = append(rows[i], formatRatio(ratio))
		}
		header = append(header, other.name)
		means = append(means, summary(ratios, geometricMean))
		worst = append(worst, summary(ratios, slices.Max))
	}
	return slices.Concat([][]string{header}, rows, [][]string{means, worst})
}

func (m measure) amount(r result) string {
	switch {
	case r.err != nil:
		return failed
	case m.of(r.best) == 0:
		return absent
	}
	return fmt.Sprintf(m.format, m.of(r.best))
}

// ratio divides shido's cost by a peer's, or says what to show instead.
func (m measure) ratio(r race, peerName string) (ratio float64, instead string) {
	ours := r.results[0]
	theirs, ran := r.resultOf(peerName)
	switch {
	case theirs.err != nil:
		return 0, failed
	case !ran || ours.err != nil || m.of(ours.best) == 0 || m.of(theirs.best) == 0:
		return 0, absent
	}
	return m.of(ours.best) / m.of(theirs.best), ""
}

func formatRatio(ratio float64) string { return fmt.Sprintf("%.2f", ratio) }

func summary(ratios []float64, combine func([]float64) float64) string {
	if len(ratios) == 0 {
		return absent
	}
	return formatRatio(combine(ratios))
}

func geometricMean(ratios []float64) float64 {
	logs := 0.0
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	return math.Exp(logs / float64(len(ratios)))
}

// startupComparison shows each way to start as a fraction of Racket's time.
func startupComparison(startup race, runs int) string {
	cpu := measure{format: "%.1f ms", of: func(s sample) float64 { return 1000 * seconds(s) }}
	racket, ran := startup.resultOf(startupRacket)
	rows := [][]string{{"command", "CPU time", "of racket's"}}
	for _, result := range startup.results {
		share := absent
		if ran && result.name != racket.name && racket.err == nil && result.err == nil && result.best.cpu > 0 {
			share = fmt.Sprintf("1/%.0f", seconds(racket.best)/seconds(result.best))
		}
		rows = append(rows, []string{"`" + result.name + "`", cpu.amount(result), share})
	}
	return fmt.Sprintf("Start-up plus the assignment, best of %d.\n\n%s", runs, markdown(rows))
}

// markdown lays out a header and rows, padded so that they read in a terminal too.
func markdown(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], len([]rune(cell)))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var text strings.Builder
	for _, row := range slices.Concat(rows[:1], [][]string{rule}, rows[1:]) {
		fmt.Fprintf(&text, "| %-*s |", widths[0], row[0])
		for column := 1; column < len(row); column++ {
			fmt.Fprintf(&text, " %*s |", widths[column], row[column])
		}
		text.WriteByte('\n')
	}
	return text.String()
}
