package dynamo

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/cenkalti/backoff/v5"

	"tiffin/shared/platform/problem"
)

const maxTries = 12

var errLeftover = errors.New("part of a batch was left unprocessed")

// Optimistically runs a read-decide-write function again for as long as it
// returns [ErrCondition], which means that someone else wrote first. The function
// must notice when what it reads is its own earlier write.
func Optimistically(ctx context.Context, attempt func() error) error {
	return retry(ctx, func(err error) bool { return errors.Is(err, ErrCondition) }, attempt)
}

func isLeftover(err error) bool { return errors.Is(err, errLeftover) }

// isClash picks out the passing failures that the SDK does not retry itself.
func isClash(err error) bool {
	_, conflict := errors.AsType[*types.TransactionConflictException](err)
	_, running := errors.AsType[*types.TransactionInProgressException](err)
	return conflict || running || cancelledFor(err, "TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded")
}

// retry repeats attempt, with jittered pauses that add up to about two seconds.
func retry(ctx context.Context, passing func(error) bool, attempt func() error) error {
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: 5 * time.Millisecond, Multiplier: 2, RandomizationFactor: 1, MaxInterval: 300 * time.Millisecond,
	}
	for try := 1; ; try++ {
		err := attempt()
		if err == nil || !passing(err) {
			return err
		}
		if try == maxTries {
			return problem.Dependency(errors.New("gave up: " + err.Error())) // unwrapped, or an outer retry would go round again
		}
		select {
		case <-time.After(pauses.NextBackOff()):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
