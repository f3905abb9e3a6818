package bot

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPatienceEndsOnlyAfterAWholeTimeoutWithNoProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := withPatience(t.Context(), time.Minute)
		defer cancel()
		began := time.Now()
		time.AfterFunc(50*time.Second, ctx.renew)
		<-ctx.Done()
		assert.Equal(t, 110*time.Second, time.Since(began))
		assert.ErrorIs(t, ctx.Err(), context.DeadlineExceeded)
	})
}
