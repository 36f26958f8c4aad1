package workflow_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"testing"

	"github.com/aws/aws-lambda-go/lambda/messages"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/workflow"
)

func TestAFailureHasOneNameAndNoDetail(t *testing.T) {
	task := workflow.Task(boot.Env{Log: slog.New(slog.DiscardHandler)}, func(context.Context, int) (int, error) {
		return 0, fmt.Errorf("Tverskaya 1: %w", context.DeadlineExceeded)
	})
	_, err := task(t.Context(), 0)
	// Lambda takes the name only from a value of this type.
	if got, _ := errors.AsType[messages.InvokeResponse_Error](err); got.Type != workflow.ErrorName || got.Message != "unavailable" {
		t.Errorf("got %#v", err)
	}
}
