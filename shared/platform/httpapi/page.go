package httpapi

import (
	"encoding/base64"
	"unicode/utf8"
)

const (
	usualLimit = 20
	maxLimit   = 100
	maxCursor  = 512
)

// Page reads the limit and cursor parameters of a list. The cursor is a position
// within rows that the token selects, so a forged one can only skip some.
func (r *Request) Page() (limit int, after string) {
	limit = r.Int("limit", usualLimit, 1, maxLimit)
	position, err := base64.RawURLEncoding.DecodeString(r.Query.Get("cursor"))
	if err != nil || len(position) > maxCursor || !utf8.Valid(position) {
		r.Reject("cursor", "bad_cursor", "cursor must be the next_cursor of an earlier page.")
	}
	return limit, string(position)
}

// List is one page of a list.
type List[T any] struct {
	Items      []T     `json:"items"`
	NextCursor *string `json:"next_cursor"`
}

// NewList returns a page. next is the position to go on from, or "" at the end.
func NewList[T any](items []T, next string) List[T] {
	list := List[T]{Items: items}
	if items == nil {
		list.Items = []T{}
	}
	if next != "" {
		list.NextCursor = new(base64.RawURLEncoding.EncodeToString([]byte(next)))
	}
	return list
}
