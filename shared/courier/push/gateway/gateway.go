// Package gateway sends pushes to the company's own push gateway.
package gateway

import (
	"context"
	"net/http"
	"time"

	"tiffin/shared/courier/push"
	"tiffin/shared/platform/remote"
)

// Sender posts each batch once per try, under the batch's Idempotency-Key.
type Sender struct{ remote.Service }

// Send implements [push.Sender].
func (s Sender) Send(ctx context.Context, key string, pushes []push.Push) (push.Receipt, error) {
	reply, err := s.Do(ctx, remote.Call{
		Method: http.MethodPost,
		Header: http.Header{"Idempotency-Key": {key}},
		Body:   map[string]any{"pushes": pushes},
	})
	if err != nil {
		return push.Receipt{}, err
	}
	return push.Receipt{RetryAfter: reply.RetryAfter(time.Now())}, reply.Err()
}
