// Package tfcode reads and edits Terraform code: module blocks, backends, and
// text that is put into it.
package tfcode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
)

// Limits on code. The parser recurses, and Go cannot recover from a stack
// overflow.
const (
	MaxLength    = 512 << 10
	MaxNesting   = 100
	maxOperators = 10000
)

// parse returns the body of a file. An error is a predicate, and quotes no code.
func parse(m *budget.Meter, code string, isJSON bool) (hcl.Body, error) {
	if len(code) > MaxLength {
		return nil, fmt.Errorf("is longer than the limit of %d bytes; move it into a repository", MaxLength)
	}
	s := shapeOf(code)
	if s.pieces > maxPieces {
		return nil, fmt.Errorf("is past the limit of %d words, symbols and line ends; move it into a repository", maxPieces)
	}
	s.spend(m)
	if isJSON {
		if !json.Valid([]byte(code)) {
			return nil, errors.New("is not valid JSON; correct it, or set inlineFormat: HCL")
		}
		if jsonDepth(code) > MaxNesting {
			return nil, fmt.Errorf("is past the limit of %d levels of nesting; move it into a repository", MaxNesting)
		}
		file, diags := hcljson.Parse([]byte(code), "")
		return file.Body, syntaxError(diags)
	}
	tokens, err := lex(code)
	if err = cmp.Or(err, checkDepth(tokens)); err != nil {
		return nil, err
	}
	spendOnTemplates(m, tokens)
	file, diags := hclsyntax.ParseConfig([]byte(code), "", hcl.InitialPos)
	return file.Body, syntaxError(diags)
}

// lex returns the tokens of code. From each /* the lexer looks for an end, and starts over if there is
// none. So it is given one, which then shows the comment that lacks its own.
func lex(code string) (hclsyntax.Tokens, error) {
	tokens, _ := hclsyntax.LexConfig([]byte(code+"\n*/"), "", hcl.InitialPos)
	end := slices.IndexFunc(tokens, func(t hclsyntax.Token) bool { return t.Range.End.Byte > len(code) })
	if end < 0 {
		return tokens, nil
	}
	if last := tokens[end]; last.Type == hclsyntax.TokenComment && bytes.HasPrefix(last.Bytes, []byte("/*")) {
		return nil, fmt.Errorf("has a syntax error on line %d (a comment has no end); correct it", last.Range.Start.Line)
	}
	return tokens[:end], nil
}

func checkDepth(tokens hclsyntax.Tokens) error {
	var open []hclsyntax.TokenType
	operators := 0
	for _, t := range tokens {
		if closer, opens := closers[t.Type]; opens {
			open = append(open, closer)
		} else if len(open) > 0 && t.Type == open[len(open)-1] {
			open = open[:len(open)-1]
		}
		switch t.Type {
		case hclsyntax.TokenBang,
			hclsyntax.TokenMinus,
			hclsyntax.TokenQuestion,
			hclsyntax.TokenStar,
			hclsyntax.TokenTemplateControl:
			// These nest with no bracket.
			operators++
		}
		if len(open) > MaxNesting || operators > maxOperators {
			return fmt.Errorf("is past the limit of %d levels of nesting or %d operators; move it into a repository", MaxNesting,
				maxOperators)
		}
	}
	return nil
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

func syntaxError(diags hcl.Diagnostics) error {
	for _, d := range diags {
		if d.Severity == hcl.DiagError && d.Subject != nil {
			return fmt.Errorf("has a syntax error on line %d (%s); correct it", d.Subject.Start.Line, d.Summary)
		}
	}
	return nil
}

func blocks(body hcl.Body, kinds ...hcl.BlockHeaderSchema) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: kinds})
	return content.Blocks
}
