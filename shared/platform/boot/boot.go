// Package boot gives a function what it starts with: AWS settings, its
// variables from the template, and a JSON log that carries the request ID.
package boot

import (
	"context"
	"crypto/x509"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime/debug"
	"strconv"
	"time"
	_ "time/tzdata" // provided.al2023 has no zone files

	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
)

// Env is a function's surroundings. Tests build one around the emulator.
//
// Its methods panic on a variable that is missing or malformed: that is a fault
// of the template, and a function that cannot start says so loudest.
type Env struct {
	AWS    aws.Config
	Lookup func(name string) (string, bool)
	Log    *slog.Logger
	Now    func() time.Time
}

// maxBackoff caps the SDK's wait between tries, which for a throttle starts at
// a second. Whoever calls us retries too, and a person may be waiting.
const maxBackoff = 200 * time.Millisecond

// maxSilence is how long an AWS call may go unanswered before it is tried again. The
// SDK would wait for ever, and so use up an invocation of 15 minutes.
const maxSilence = 30 * time.Second

// keptConnections covers the calls that a function makes at once. The SDK keeps 10, and
// would pay for a TLS handshake on each of the others, every time.
const keptConnections = 64

// Load reads the process's environment. Call it once, from main.
func Load() Env {
	// Go would let garbage grow as large as the live heap, and Lambda kills at the limit.
	if given := int64(lambdacontext.MemoryLimitInMB) << 20; given > 0 {
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), given*4/5))
	}
	client := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
		t.ResponseHeaderTimeout, t.MaxIdleConnsPerHost = maxSilence, keptConnections
	})
	cfg, err := config.LoadDefaultConfig(context.Background(), config.WithHTTPClient(client), config.WithRetryer(func() aws.Retryer {
		return retry.NewStandard(func(o *retry.StandardOptions) {
			o.MaxAttempts = 4
			o.Backoff = retry.BackoffDelayerFunc(jitter)
		})
	}))
	if err != nil {
		panic(fmt.Errorf("load AWS settings: %w", err))
	}
	if cfg.BaseEndpoint == nil {
		// The first TLS call would read the system's certificates while a caller waits, and
		// with a share of a processor. It also reports their failure.
		_, _ = x509.SystemCertPool()
	}
	return Env{AWS: underSAMLocal(cfg), Lookup: os.LookupEnv, Log: lambdacontext.NewLogger(), Now: time.Now}
}

// Var returns a variable that the template declares. It may be empty.
func (e Env) Var(name string) string {
	value, ok := e.Lookup(name)
	if !ok {
		panic("the template gives this function no variable " + name)
	}
	return value
}

// Int returns a variable that holds a whole number.
func (e Env) Int(name string) int {
	value, err := strconv.Atoi(e.Var(name))
	if err != nil {
		panic(fmt.Errorf("variable %s: %w", name, err))
	}
	return value
}

// Duration returns a variable that counts the given unit.
func (e Env) Duration(name string, unit time.Duration) time.Duration {
	return time.Duration(e.Int(name)) * unit
}

// Lease is how long work may be silent before another worker takes it over.
func (e Env) Lease() time.Duration { return e.Duration("LEASE_SECONDS", time.Second) }

// Backoff is the pause before stored work is tried again, after that many failures.
// It doubles three times and then stays.
func (e Env) Backoff(failures int) time.Duration {
	return e.Duration("RETRY_SECONDS", time.Second) << min(failures, 3)
}

func jitter(attempt int, _ error) (time.Duration, error) {
	return rand.N(min(maxBackoff, 25*time.Millisecond<<attempt)), nil //nolint:gosec // jitter needs no secrecy
}

// Sooner returns a context that ends some time before the invocation does, so
// that work which runs out of time can still say so.
func Sooner(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(ctx, deadline.Add(-by))
	}
	return context.WithCancel(ctx)
}
