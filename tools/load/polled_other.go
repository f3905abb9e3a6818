//go:build !linux

package main

import (
	"context"
	"errors"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

func dialPolled(context.Context, string, mirrorproto.Accept) (poller, error) {
	return nil, errors.ErrUnsupported
}
