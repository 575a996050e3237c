package wire

import (
	"google.golang.org/protobuf/encoding/protowire"
)

// The field numbers of a protobuf map entry, and of the only field of a
// Struct or ListValue.
const (
	entryKey   = 1
	entryValue = 2
	onlyField  = 1
)

const maxVarintLen = 10

// cut splits the first field off a message. The payload of a varint or
// fixed-width field is its encoded bytes. A number of zero means that the
// message is empty or malformed.
func cut(msg string) (num protowire.Number, payload, rest string) {
	// Most fields are short and length-delimited.
	if len(msg) >= 2 && msg[0]&0x87 == byte(protowire.BytesType) && msg[1] < 0x80 {
		if end := 2 + int(msg[1]); end <= len(msg) {
			return protowire.Number(msg[0] >> 3), msg[2:end], msg[end:]
		}
	}
	tag, n := varint(msg)
	if n < 0 {
		return 0, "", ""
	}
	msg = msg[n:]
	num, typ := protowire.DecodeTag(tag)
	size := -1
	switch typ {
	case protowire.VarintType:
		_, size = varint(msg)
	case protowire.Fixed32Type:
		size = 4
	case protowire.Fixed64Type:
		size = 8
	case protowire.BytesType:
		if length, n := varint(msg); n > 0 && length <= uint64(len(msg)) {
			msg, size = msg[n:], int(length)
		}
	}
	if num < 1 || size < 0 || size > len(msg) {
		return 0, "", ""
	}
	return num, msg[:size], msg[size:]
}

func varint(s string) (uint64, int) {
	return protowire.ConsumeVarint([]byte(s[:min(len(s), maxVarintLen)]))
}

// scan calls fn with each field's number, payload and whole encoding, and
// reports whether the message was well formed.
func scan(msg string, fn func(num protowire.Number, payload, whole string)) bool {
	for msg != "" {
		num, payload, rest := cut(msg)
		if num == 0 {
			return false
		}
		fn(num, payload, msg[:len(msg)-len(rest)])
		msg = rest
	}
	return true
}

func entry(msg string) (key, value string) {
	for msg != "" {
		num, payload, rest := cut(msg)
		switch num {
		case entryKey:
			key = payload
		case entryValue:
			value = payload
		}
		msg = rest
	}
	return key, value
}

// framed is the size of a length-delimited field whose number is below 16.
func framed(size int) int { return 1 + protowire.SizeBytes(size) }

// appendHeader starts a length-delimited field whose number is below 16.
func appendHeader(b []byte, num protowire.Number, size int) []byte {
	// Most sizes fit in one byte.
	if size < 0x80 {
		return append(b, byte(num<<3)|byte(protowire.BytesType), byte(size))
	}
	return protowire.AppendVarint(protowire.AppendTag(b, num, protowire.BytesType), uint64(size))
}

func appendString(b []byte, num protowire.Number, s string) []byte {
	return append(appendHeader(b, num, len(s)), s...)
}
