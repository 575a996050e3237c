package wire

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// A tag is a field's number and wire type. A known number with another type is an unknown field.
type tag uint64

// A field's tag is its number shifted left, and one of these.
const (
	numberShift = 3
	varintType  = tag(protowire.VarintType)
	fixed64Type = tag(protowire.Fixed64Type)
	bytesType   = tag(protowire.BytesType)
)

// The fields of a protobuf map entry, and the only field of a Struct or ListValue.
const (
	entryKey   = 1<<numberShift | bytesType
	entryValue = 2<<numberShift | bytesType
	onlyField  = 1<<numberShift | bytesType
)

const maxVarintLen = 10

// cut splits the first field off a message. The payload of a varint or
// fixed-width field is its encoded bytes. A tag of zero means that the
// message is empty or malformed.
func cut(msg string) (t tag, payload, rest string) {
	// Most fields are length-delimited, and have a tag of one byte.
	if len(msg) > 1 && msg[0]&0x87 == byte(bytesType) && msg[0] != byte(bytesType) {
		if start, end := shortPayload(msg, 1); end <= len(msg) {
			return tag(msg[0]), msg[start:end], msg[end:]
		}
	}
	return cutAny(msg)
}

// shortPayload reads a length of one or two bytes, and returns where its payload lies. With any
// other length, the end is past the message's.
func shortPayload(msg string, lengthAt int) (start, end int) {
	first := int(msg[lengthAt])
	if first < 0x80 {
		return lengthAt + 1, lengthAt + 1 + first
	}
	if start = lengthAt + 2; start > len(msg) || msg[start-1] >= 0x80 {
		return 0, math.MaxInt
	}
	return start, start + first&0x7f + int(msg[start-1])<<7
}

func cutAny(msg string) (t tag, payload, rest string) {
	encoded, n := varint(msg)
	number, wireType := protowire.DecodeTag(encoded)
	if n < 0 || !number.IsValid() {
		return 0, "", ""
	}
	msg = msg[n:]
	size := protowire.ConsumeFieldValue(number, wireType, []byte(msg))
	if size < 0 {
		return 0, "", ""
	}
	payload, rest = msg[:size], msg[size:]
	if wireType == protowire.BytesType {
		_, n = varint(payload)
		payload = payload[n:]
	}
	return tag(encoded), payload, rest
}

func varint(s string) (uint64, int) {
	return protowire.ConsumeVarint([]byte(s[:min(len(s), maxVarintLen)]))
}

// scan calls fn with each field's tag, payload and whole encoding, and
// reports whether the message was well formed.
func scan(msg string, fn func(t tag, payload, whole string)) bool {
	for msg != "" {
		t, payload, rest := cut(msg)
		if t == 0 {
			return false
		}
		fn(t, payload, msg[:len(msg)-len(rest)])
		msg = rest
	}
	return true
}

// entry reads one of a map whose values are messages. A message that comes in parts is all of them together.
func entry(msg string) (key, value string) {
	for msg != "" {
		t, payload, rest := cut(msg)
		switch {
		case t == entryKey:
			key = payload
		case t == entryValue && value == "":
			value = payload
		case t == entryValue:
			value += payload
		}
		msg = rest
	}
	return key, value
}

// cutMember splits the first member off an object, and skips any unknown field before it.
func cutMember(msg string) (name, value, rest string, found bool) {
	// Most of a call's look-ups are spent here. What encoders write is a name and then a value, and nothing
	// else, which these few checks show.
	const shortest = 6
	if len(msg) >= shortest && tag(msg[0]) == onlyField {
		start, end := shortPayload(msg, 1)
		if end <= len(msg) && tag(msg[start]) == entryKey && msg[start+1] < 0x80 {
			nameEnd := start + 2 + int(msg[start+1])
			if nameEnd+1 < end && tag(msg[nameEnd]) == entryValue {
				if valueStart, valueEnd := shortPayload(msg, nameEnd+1); valueEnd == end {
					return msg[start+2 : nameEnd], msg[valueStart:end], msg[end:], true
				}
			}
		}
	}
	return cutAnyMember(msg)
}

func cutAnyMember(msg string) (name, value, rest string, found bool) {
	for msg != "" {
		t, payload, rest := cut(msg)
		if t == onlyField {
			name, value = entry(payload)
			return name, value, rest, true
		}
		msg = rest
	}
	return "", "", "", false
}

// framed is the size of a length-delimited field whose number is below 16.
func framed(size int) int { return 1 + protowire.SizeBytes(size) }

// appendHeader starts a length-delimited field whose number is below 16.
func appendHeader(b []byte, t tag, size int) []byte {
	// Most sizes fit in one byte.
	if size < 0x80 {
		return append(b, byte(t), byte(size))
	}
	return protowire.AppendVarint(append(b, byte(t)), uint64(size))
}

func appendString(b []byte, t tag, s string) []byte {
	return append(appendHeader(b, t, len(s)), s...)
}
