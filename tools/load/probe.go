package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// probe reads figures from /proc and from a server's profiles. It keeps its first error.
type probe struct {
	ctx context.Context
	err error
}

func (p *probe) keep(err error) { p.err = cmp.Or(p.err, err) }

func (p *probe) file(path string) []byte {
	text, err := os.ReadFile(path)
	p.keep(err)
	return text
}

func (p *probe) profile(s *server, name string) []byte {
	body, err := get(p.ctx, s.urls["http"]+"/debug/pprof/"+name)
	p.keep(err)
	return body
}

func get(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true                              // a kept connection would be a goroutine
	request.Header.Set("Accept-Encoding", "identity") // a compressor would take a megabyte of the server's
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}

// after returns the number that follows label.
func (p *probe) after(label string, text []byte) float64 {
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `\s*(\d+)`).FindSubmatch(text)
	if match == nil {
		p.keep(fmt.Errorf("found no %q", label))
		return 0
	}
	n, err := strconv.ParseFloat(string(match[1]), 64)
	p.keep(err)
	return n
}

var verdictLine = regexp.MustCompile(`(?m)^gasmirror_verdicts_total\{reason="(\w+)"\} (\S+)$`)

// verdicts returns how many requests a server has answered, and how many of them it accepted.
func (p *probe) verdicts(s *server) (all, accepted float64) {
	metrics, err := get(p.ctx, s.urls["http"]+"/metrics")
	p.keep(err)
	for _, match := range verdictLine.FindAllStringSubmatch(string(metrics), -1) {
		n, err := strconv.ParseFloat(match[2], 64)
		p.keep(err)
		all += n
		if match[1] == "OK" {
			accepted += n
		}
	}
	return all, accepted
}

// usage is how long a process's threads have run, in user and kernel mode, and how often they were given a processor.
type usage struct{ seconds, wakeUps float64 }

func (u usage) since(before usage) usage {
	return usage{seconds: u.seconds - before.seconds, wakeUps: u.wakeUps - before.wakeUps}
}

func (p *probe) usage(of *process) (total usage) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", of.cmd.Process.Pid))
	p.keep(err)
	for _, thread := range threads {
		var ran, waited time.Duration
		var turns float64
		_, err := fmt.Sscan(string(p.file(thread)), &ran, &waited, &turns)
		p.keep(err)
		total.seconds += ran.Seconds()
		total.wakeUps += turns
	}
	return total
}

// resident returns the bytes in memory that are not the program's file: heap, garbage, stacks and the runtime's own.
func (p *probe) resident(s *server) float64 {
	return 1024 * p.after("RssAnon:", p.file(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))
}

// live returns the bytes of a server's heap after a collection, and of its stacks.
func (p *probe) live(s *server) float64 {
	text := p.profile(s, "heap?gc=1&debug=1")
	return p.after("# HeapAlloc =", text) + p.after("# Stack =", text)
}

func (p *probe) goroutines(s *server) int {
	return int(p.after("goroutine profile: total", p.profile(s, "goroutine?debug=1")))
}
