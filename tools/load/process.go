package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const anyPort = "127.0.0.1:0"

// process is a running program of a build. What it complains of goes to our standard error.
type process struct {
	cmd   *exec.Cmd
	input io.Writer
	lines *bufio.Scanner
}

func (b build) start(ctx context.Context, program string, args ...string) (*process, error) {
	cmd := exec.CommandContext(ctx, filepath.Join(b.dir, program), args...)
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &process{cmd: cmd, input: input, lines: bufio.NewScanner(output)}, cmd.Start()
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

// server is gasmirror serve, with both transports and the admin port.
type server struct {
	*process
	urls map[string]string // by scheme
}

func (b build) startServer(ctx context.Context, more ...string) (*server, error) {
	args := []string{
		"serve", "--exit-with-pid", strconv.Itoa(os.Getpid()), "--console-level", "warn",
		"--ws", anyPort, "--kcp", anyPort, "--tcp", "off", "--admin", anyPort,
	}
	p, err := b.start(ctx, "gasmirror", append(args, more...)...)
	if err != nil {
		return nil, err
	}
	const listeners = 3
	s := &server{process: p, urls: map[string]string{}}
	for len(s.urls) < listeners {
		if !p.lines.Scan() {
			p.kill()
			return nil, fmt.Errorf("the server of %s did not start", b.name)
		}
		if rest, ok := strings.CutPrefix(p.lines.Text(), "Listening on "); ok {
			url, _, _ := strings.Cut(rest, " ")
			scheme, _, _ := strings.Cut(url, ":")
			s.urls[scheme] = strings.TrimSuffix(url, "/")
		}
	}
	return s, nil
}

// startBots returns once all have joined.
func (b build) startBots(ctx context.Context, w workload, more ...string) (*process, error) {
	args := []string{"-n", strconv.Itoa(w.clients), "-frames", strconv.Itoa(w.frameRate())}
	p, err := b.start(ctx, "bots", append(args, more...)...)
	if err != nil {
		return nil, err
	}
	if !p.lines.Scan() {
		p.kill()
		return nil, fmt.Errorf("the bots of %s did not join", b.name)
	}
	return p, nil
}

// report returns what bots have counted since the last call.
func (p *process) report() (counts map[string]float64, err error) {
	if _, err := fmt.Fprintln(p.input); err != nil || !p.lines.Scan() {
		return nil, fmt.Errorf("%s has ended", p.cmd.Path)
	}
	err = json.Unmarshal(p.lines.Bytes(), &counts)
	return counts, err
}
