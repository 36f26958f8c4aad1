//go:build samlocal

package boot

import (
	"context"
	"net"
	"net/http"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// underSAMLocal sends AWS calls out of the container, to the local stack. The
// endpoint stays the host's loopback, so that presigned URLs work on the host.
func underSAMLocal(cfg aws.Config) aws.Config {
	if os.Getenv("AWS_SAM_LOCAL") != "true" {
		return cfg
	}
	cfg.HTTPClient = &http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, os.Getenv("LOCAL_STACK_ADDRESS"))
		},
	}}
	return cfg
}
