//go:build !linux

package poll

import "time"

type kernelTimer struct{}

func (kernelTimer) sleep(time.Duration) {}

func (kernelTimer) close() {}
