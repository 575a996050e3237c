package tfcode

import (
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// This file works out, before HCL's parser runs, what that will cost. For long numbers and
// long templates, its time grows with the square of their length.

const (
	// maxPieces bounds the parser's memory. Usual code has a word or symbol in every four or five bytes.
	maxPieces = 100_000

	byteCost  = 80 * time.Nanosecond
	pieceCost = 1500 * time.Nanosecond
	// hashCost is for each byte of code whose result may be remembered.
	hashCost = 2 * time.Nanosecond
)

// spendOnText counts pieces, of which there are at least as many as tokens: words, symbols and line ends.
func spendOnText(m *budget.Meter, code string) error {
	pieces, digits, squaredDigits, inWord := 0, 0, 0, false
	for _, r := range code {
		isDigit := '0' <= r && r <= '9'
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_'
		if r != ' ' && r != '\t' && (!inWord || !isDigit && !isLetter) {
			pieces++
		}
		inWord = r < utf8.RuneSelf && (isDigit || isLetter)
		if digits++; !isDigit {
			digits = 0
		}
		squaredDigits += digits
	}
	if pieces > maxPieces {
		return fmt.Errorf("is past the limit of %d words, symbols and line ends; move it into a repository", maxPieces)
	}
	m.Spend(budget.Code, len(code), byteCost)
	m.Spend(budget.Code, pieces, pieceCost)
	m.Spend(budget.Code, squaredDigits/100, time.Nanosecond)
	return nil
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
