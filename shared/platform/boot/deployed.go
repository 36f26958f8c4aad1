//go:build !samlocal

package boot

import "github.com/aws/aws-sdk-go-v2/aws"

// underSAMLocal does nothing in a binary that can be deployed.
func underSAMLocal(cfg aws.Config) aws.Config { return cfg }
