package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

// writes passes on each write.
type writes chan string

func (w writes) Write(p []byte) (int, error) {
	w <- string(p)
	return len(p), nil
}

func TestDemo(t *testing.T) {
	if testing.Short() {
		t.Skip("the demo runs in real time")
	}
	t.Parallel()
	got := gasmirror("demo", "--duration", "0", "--log-dir", t.TempDir())
	require.Equal(t, cli.ExitOK, got.status, got.stdout+got.stderr)
	story, commands, _ := strings.Cut(got.stdout, "The room left a log")
	for _, want := range []string{"The server accepts", "cooldown gone", "The server refuses", "rolled one", "resumes its loop", "All 10 clients match"} {
		assert.Contains(t, story, want)
	}
	assertFits(t, story)

	printed := map[string]string{}
	for _, command := range regexp.MustCompile(` replay (.*)`).FindAllStringSubmatch(commands, -1) {
		args := strings.Fields(command[1])
		pasted := gasmirror(append([]string{"replay"}, args...)...)
		require.Equal(t, cli.ExitOK, pasted.status, pasted.stderr)
		printed[args[0]] = pasted.stdout
	}
	assert.Len(t, printed, 5)
	assert.Regexp(t, `(?s)Ada.*refused.*Stunned`, printed["explain"])
	assert.Contains(t, printed["stats"], "Lea")
}

func TestDemoCanBeWatchedUntilInterrupted(t *testing.T) {
	if testing.Short() {
		t.Skip("the demo runs in real time")
	}
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	args := []string{"demo", "--duration", "0", "--watch", "--log-dir", t.TempDir()}
	stdout, status := make(writes, 100), make(chan int, 1)
	go func() {
		status <- program().Run(ctx, args, stdout, io.Discard)
		close(stdout)
	}()
	var address string
	for text := range stdout {
		if _, rest, ok := strings.Cut(text, "inspector: "); ok {
			address = strings.TrimSpace(rest)
		}
		if strings.Contains(text, "until Ctrl-C") {
			break
		}
	}
	stream, err := http.Get(address + "inspect/stream?room=demo")
	require.NoError(t, err)
	defer stream.Body.Close()
	events := bufio.NewReader(stream.Body)
	for _, want := range []string{`"name":"Ada"`, `"casts":`, `"path":\[(-?\d+,){4}`} {
		require.True(t, regexp.MustCompile(want).MatchReader(events), want)
	}

	interrupt()
	assert.True(t, regexp.MustCompile(`"kind":"ended"`).MatchReader(events))
	var ending string
	for text := range stdout {
		ending += text
	}
	assert.Contains(t, ending, "replay explain")
	assert.Equal(t, cli.ExitOK, <-status)
}
