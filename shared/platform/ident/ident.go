// Package ident makes identifiers: random ones that nobody can guess, and
// derived ones that turn outside text into something safe in any key or name.
package ident

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"errors"
)

// Size is the length of an ID in bytes.
const Size = 12

// ID is written as 20 digits and lower-case letters, which sort as its bytes do.
type ID [Size]byte

var encoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// New returns a random ID.
func New() (id ID) {
	rand.Read(id[:])
	return id
}

// Derive returns the ID of a list of strings. Each is hashed with its length,
// so that ("a", "bc") and ("ab", "c") differ.
func Derive(parts ...string) ID {
	var framed []byte
	for _, part := range parts {
		framed = append(binary.AppendUvarint(framed, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(framed)
	return ID(sum[:Size])
}

// Parse reads the one spelling that [ID.String] writes.
func Parse(text string) (ID, bool) {
	raw, err := encoding.DecodeString(text)
	if err != nil || len(raw) != Size || ID(raw).String() != text {
		return ID{}, false
	}
	return ID(raw), true
}

func (id ID) String() string { return encoding.EncodeToString(id[:]) }

// IsZero reports whether id is unset.
func (id ID) IsZero() bool { return id == ID{} }

// Shard spreads IDs evenly over n shards.
func (id ID) Shard(n int) int { return int(binary.BigEndian.Uint32(id[:]) % uint32(n)) }

// MarshalText implements [encoding.TextMarshaler], for JSON and for storage.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (id *ID) UnmarshalText(text []byte) error {
	parsed, ok := Parse(string(text))
	if !ok {
		return errors.New("not an ID")
	}
	*id = parsed
	return nil
}

// Describe says what JSON an ID takes.
func (ID) Describe() string { return "an ID that this API gave out" }
