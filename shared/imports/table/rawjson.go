package table

import (
	"bytes"
	"encoding/json"
	"iter"
)

func isNested(value []byte) bool { return value[0] == '{' || value[0] == '[' }

func scalar(value []byte) cell {
	switch value[0] {
	case '"':
		return cell{text: unquote(value)}
	case 'n':
		return cell{}
	case '{', '[':
		return cell{text: string(value), nested: true}
	case 't', 'f':
		return cell{text: string(value)}
	}
	return cell{text: string(value), number: true}
}

func unquote(literal []byte) string {
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	var text string
	_ = json.Unmarshal(literal, &text) // it was valid as part of its record
	return text
}

// punctuation yields the offset of each bracket, colon and comma of valid JSON,
// with the depth of the object or list that it belongs to.
func punctuation(raw []byte) iter.Seq2[int, int] {
	return func(yield func(at, depth int) bool) {
		depth := 0
		for i := 0; i < len(raw); i++ {
			switch raw[i] {
			case '"':
				for i++; raw[i] != '"'; i++ {
					if raw[i] == '\\' {
						i++
					}
				}
			case '{', '[':
				depth++
				fallthrough
			case ':', ',':
				if !yield(i, depth) {
					return
				}
			case '}', ']':
				if !yield(i, depth) {
					return
				}
				depth--
			}
		}
	}
}

func depth(raw []byte) (deepest int) {
	for _, depth := range punctuation(raw) {
		deepest = max(deepest, depth)
	}
	return deepest
}

// members yields the keys, still quoted, and the values of a valid object. Decoding
// it would cost a map for each record, and hide a key that is given twice.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		var key []byte
		start := 0
		for at, depth := range punctuation(object) {
			if depth != 1 {
				continue
			}
			piece := bytes.TrimSpace(object[start:at])
			if start = at + 1; object[at] == ':' {
				key = piece
			} else if key != nil && !yield(key, piece) {
				return
			}
		}
	}
}
