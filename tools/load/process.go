package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	anyPort     = "127.0.0.1:0"
	listeningOn = "Listening on "
)

// process is a running server.
type process struct {
	cmd   *exec.Cmd
	input io.WriteCloser
	urls  map[string]string // by scheme
}

// startServer runs gasmirror serve on both transports, with the admin interface.
func (b *bench) startServer(ctx context.Context, args ...string) (*process, error) {
	cmd := exec.CommandContext(ctx, b.binary, append([]string{
		"serve", "--exit-with-pid", strconv.Itoa(os.Getpid()), "--ws", anyPort, "--kcp", anyPort, "--tcp", "off", "--admin", anyPort,
	}, args...)...)
	return b.start(cmd, 3, nil)
}

func (b *bench) startBare(ctx context.Context, transport string, s *bareScript) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = append(os.Environ(), bareVariable+"="+transport)
	return b.start(cmd, 1, s)
}

// start returns once the process has named its listeners.
func (b *bench) start(cmd *exec.Cmd, listeners int, s *bareScript) (*process, error) {
	log, err := os.Create(filepath.Join(b.dir, "server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{cmd: cmd, urls: map[string]string{}}
	cmd.Stderr = log
	if p.input, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	if s != nil {
		_ = gob.NewEncoder(p.input).Encode(s) // a failure shows below
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if rest, ok := strings.CutPrefix(lines.Text(), listeningOn); ok {
			url, _, _ := strings.Cut(rest, " ")
			scheme, _, _ := strings.Cut(url, ":")
			if p.urls[scheme] = strings.TrimSuffix(url, "/"); len(p.urls) == listeners {
				return p, nil
			}
		}
	}
	p.kill()
	said, _ := os.ReadFile(log.Name())
	return nil, fmt.Errorf("%s did not start: %s", cmd.Path, said)
}

// drops returns why the last server dropped its first few clients, each after a line break.
func (b *bench) drops() (text string) {
	log, _ := os.ReadFile(filepath.Join(b.dir, "server.log")) // there may be none
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, "client dropped") && strings.Count(text, "\n") < 5 {
			text += "\n" + strings.TrimSpace(line)
		}
	}
	return text
}

func (p *process) pid() int { return p.cmd.Process.Pid }

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
