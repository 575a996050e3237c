package tfcode

import (
	"time"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// This file works out, before HCL's parser runs, what that will cost. For long numbers and
// long templates, its time grows with the square of their length.

const (
	// maxPieces bounds the parser's memory. Usual code has a word or symbol in every three bytes.
	maxPieces = 75_000

	byteCost  = 80 * time.Nanosecond
	pieceCost = 1500 * time.Nanosecond
	// hashCost is for each byte of code whose result may be remembered.
	hashCost = 2 * time.Nanosecond
)

// A shape has what makes some code costly to parse.
type shape struct {
	bytes int
	// pieces counts words, symbols and line ends, of which there are at least as many as tokens.
	pieces int
	// squaredDigits grows with the square of each number's length.
	squaredDigits, exponentDigits int
}

func shapeOf(code string) shape {
	s := shape{bytes: len(code)}
	digits, inWord, inExponent := 0, false, false
	for _, r := range code {
		isDigit := '0' <= r && r <= '9'
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_'
		if r != ' ' && r != '\t' && (!inWord || !isDigit && !isLetter) {
			s.pieces++
		}
		inWord = isDigit || isLetter
		if !isDigit {
			inExponent = digits > 0 && (r == 'e' || r == 'E') || inExponent && (r == '+' || r == '-')
			digits = 0
			continue
		}
		digits++
		s.squaredDigits += digits
		if inExponent {
			s.exponentDigits++
		}
	}
	return s
}

func (s shape) spend(m *budget.Meter) {
	m.Spend(budget.Code, s.bytes, byteCost)
	m.Spend(budget.Code, s.pieces, pieceCost)
	m.Spend(budget.Code, s.squaredDigits/100, time.Nanosecond)
	m.Spend(budget.Code, s.exponentDigits, 3*time.Microsecond)
}

// jsonDepth takes valid JSON.
func jsonDepth(code string) (deepest int) {
	depth, inString := 0, false
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

// spendOnTemplates counts joining the parts of each string and heredoc, which the parser does one by one.
func spendOnTemplates(m *budget.Meter, tokens hclsyntax.Tokens) {
	type template struct{ parts, bytes int }
	var open []template
	copied := 0
	for _, t := range tokens {
		switch last := len(open) - 1; {
		case t.Type == hclsyntax.TokenOQuote || t.Type == hclsyntax.TokenOHeredoc:
			open = append(open, template{})
		case last < 0:
		case t.Type == hclsyntax.TokenCQuote || t.Type == hclsyntax.TokenCHeredoc:
			open = open[:last]
		case t.Type == hclsyntax.TokenQuotedLit || t.Type == hclsyntax.TokenStringLit:
			const partSize = 16
			open[last].parts++
			open[last].bytes += len(t.Bytes)
			copied += open[last].bytes + partSize*open[last].parts
		}
	}
	const bytesInNanosecond = 3
	m.Spend(budget.Code, copied/bytesInNanosecond, time.Nanosecond)
}
