//go:build !samlocal

package httpapi

import "tiffin/shared/platform/boot"

// underSAMLocal does nothing in a binary that can be deployed: only the gateway gives claims.
func underSAMLocal(_ boot.Env, next Handler) Handler { return next }
