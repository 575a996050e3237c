package sshkey

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"regexp"
	"slices"
	"strings"
)

var (
	// Base64 has no backslash, quote or space, so undoing these loses nothing.
	escapedBlank  = regexp.MustCompile(`\\+[nrt]`)
	escapedSymbol = regexp.MustCompile(`\\+u00[0-7][0-9A-Fa-f]`)
	noise         = strings.NewReplacer(`\`, "", `"`, "", "'", "", "\ufeff", "")

	beginLine = regexp.MustCompile(`-----BEGIN\s*((?:[A-Z0-9]+\s*)??)PRIVATE\s*KEY-----`)
	endLine   = regexp.MustCompile(`-----END\s*(?:[A-Z0-9]+\s*)??PRIVATE\s*KEY-----`)
	// An AES key has an IV of 32 hex digits, a DES key one of 16.
	legacyHeaders = regexp.MustCompile(
		`Proc-Type:\s*4,ENCRYPTED\s*DEK-Info:\s*(AES-\d+-CBC,[0-9A-Fa-f]{32}|DES[A-Z0-9-]*,[0-9A-Fa-f]{16})`,
	)
	publicKey = regexp.MustCompile(`(?:ssh-(?:ed25519|rsa|dss)|ecdsa-sha2-\S+)\s+AAAA|BEGIN [A-Z0-9 ]*PUBLIC KEY`)
)

var errTruncated = errors.New(
	"is truncated or damaged; store the whole file again, with kubectl create secret --from-file",
)

// maxEncodings is how many extra layers of base64 are undone.
const maxEncodings = 2

// unarmor finds the one private key in text, however it was quoted.
func unarmor(text string) (*pem.Block, error) {
	for layer := 0; ; layer++ {
		text = noise.Replace(escapedBlank.ReplaceAllString(escapedSymbol.ReplaceAllStringFunc(text, unescapeSymbol), "\n"))
		switch begins := beginLine.FindAllStringSubmatchIndex(text, 2); {
		case len(begins) > 1:
			return nil, errors.New("holds two keys; keep one")
		case len(begins) == 1:
			return readBlock(strings.TrimSpace(text[begins[0][2]:begins[0][3]]), text[begins[0][1]:])
		case strings.Contains(text, "PuTTY-User-Key-File"):
			return nil, errors.New("is a PuTTY key; convert it with puttygen KEY.ppk -O private-openssh -o KEY")
		case publicKey.MatchString(text):
			return nil, errors.New("is a public key; store the private key, the file without .pub")
		case strings.Contains(text, "PRIVATE KEY"):
			return nil, errTruncated
		}
		decoded, err := decodeBase64(text)
		if err != nil || layer == maxEncodings {
			return nil, errors.New("is not a private key; store the whole file, from its BEGIN line to its END line")
		}
		text = string(decoded)
	}
}

// unescapeSymbol reads the \u002B that some JSON encoders write for a plus.
func unescapeSymbol(escape string) string {
	symbol, _ := hex.DecodeString(escape[len(escape)-2:])
	return string(symbol)
}

func readBlock(label, rest string) (*pem.Block, error) {
	if label == "ENCRYPTED" {
		return nil, errors.New("is encrypted as PKCS#8, which cannot be read here; decrypt it with openssl pkey -in KEY")
	}
	end := endLine.FindStringIndex(rest)
	if end == nil {
		return nil, errTruncated
	}
	body, block := rest[:end[0]], &pem.Block{Type: strings.TrimSpace(label + " PRIVATE KEY")}
	if m := legacyHeaders.FindStringSubmatchIndex(body); m != nil {
		block.Headers = map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": body[m[2]:m[3]]}
		body = body[m[1]:]
	}
	var err error
	if block.Bytes, err = decodeBase64(body); err != nil {
		return nil, errTruncated
	}
	return block, nil
}

// armor wraps lines as the tool that made the key does, so that an intact key
// comes out as it went in.
func armor(block *pem.Block) string {
	if block.Type != openSSHType {
		return string(pem.EncodeToMemory(block))
	}
	const width = 70
	body := bytes.Join(slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, block.Bytes), width)),
		[]byte("\n"))
	return "-----BEGIN " + openSSHType + "-----\n" + string(body) + "\n-----END " + openSSHType + "-----\n"
}

func decodeBase64(text string) ([]byte, error) {
	return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}
