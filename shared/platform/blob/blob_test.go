package blob_test

import (
	"errors"
	"testing"

	"tiffin/infra/local/localtest"
	"tiffin/shared/platform/blob"
)

func TestGet(t *testing.T) {
	bucket := blob.New(localtest.New(t).Env)
	if err := bucket.Put(t.Context(), "a/b", []byte("12345")); err != nil {
		t.Fatal(err)
	}
	if data, err := bucket.Get(t.Context(), "a/b", 5); string(data) != "12345" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := bucket.Get(t.Context(), "a/b", 4); !errors.Is(err, blob.ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	_, getErr := bucket.Get(t.Context(), "a/c", 5)
	_, statErr := bucket.Stat(t.Context(), "a/c")
	if !errors.Is(getErr, blob.ErrNotFound) || !errors.Is(statErr, blob.ErrNotFound) {
		t.Errorf("a missing key: %v, and %v", getErr, statErr)
	}
}
