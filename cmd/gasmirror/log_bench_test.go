//go:build unix

package main

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client/bot"
)

var logBots = flag.Int("bots", 150, "the bots on each server of BenchmarkLogging")

// BenchmarkLogging compares the processor time of two real servers, with --log-dir
// and without. Each plays the same reference rooms, and both at once, so that noise weighs alike.
// How a server's ticks fall among its bots' frames moves a pass by a few percent, so run several.
func BenchmarkLogging(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "gasmirror")
	output, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, ".").CombinedOutput()
	require.NoError(b, err, "%s", output)
	for _, transport := range []string{"kcp", "ws", "tcp"} {
		b.Run(transport, func(b *testing.B) {
			args := []string{"serve", "--exit-with-pid", strconv.Itoa(os.Getpid()), "--kcp", "off", "--tcp", "off", "--ws", "off", "--" + transport, "127.0.0.1:0"}
			var ratios []float64
			var total [2]time.Duration
			for b.Loop() {
				var spent [2]time.Duration
				var both sync.WaitGroup
				for n := range 2 {
					i := (n + len(ratios)) % 2 // they take turns to start first
					both.Go(func() {
						spent[i] = cpuToServe(b, binary, slices.Concat(args, []string{"--log-dir", b.TempDir()}[:2*i]))
					})
				}
				both.Wait()
				total[0], total[1] = total[0]+spent[0], total[1]+spent[1]
				ratios = append(ratios, spent[1].Seconds()/spent[0].Seconds())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total[0].Seconds()/float64(len(ratios)), "cpu-s-without")
			b.ReportMetric(total[1].Seconds()/total[0].Seconds(), "with/without")
			b.ReportMetric(slices.Min(ratios), "lowest")
			b.ReportMetric(slices.Max(ratios), "highest")
		})
	}
}

func cpuToServe(b *testing.B, binary string, args []string) time.Duration {
	serve := exec.CommandContext(b.Context(), binary, args...)
	stdout, err := serve.StdoutPipe()
	if !assert.NoError(b, err) || !assert.NoError(b, serve.Start()) {
		return 0
	}
	url, found := "", false
	for lines := bufio.NewScanner(stdout); !found && lines.Scan(); {
		url, found = strings.CutPrefix(lines.Text(), "Listening on ")
	}
	if assert.True(b, found, "the server did not start") {
		report, err := bot.Run(b.Context(), bot.Config{URL: url, Bots: *logBots, Duration: 20 * time.Second, Style: bot.Style{Random: true, Rate: 2}})
		assert.NoError(b, err)
		assert.True(b, report.OK())
		assert.GreaterOrEqual(b, 100*report.Accepted, 95*report.Requested)
	}
	assert.NoError(b, serve.Process.Signal(os.Interrupt))
	assert.NoError(b, serve.Wait())
	return serve.ProcessState.UserTime() + serve.ProcessState.SystemTime()
}
