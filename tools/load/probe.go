package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// probe reads figures from /proc and from a server's profiles. It keeps its first error.
type probe struct {
	ctx context.Context
	err error
}

func (p *probe) file(path string) []byte {
	text, err := os.ReadFile(path)
	p.err = cmp.Or(p.err, err)
	return text
}

func (p *probe) get(url string) []byte {
	request, err := http.NewRequestWithContext(p.ctx, http.MethodGet, url, nil)
	var response *http.Response
	if err == nil {
		request.Close = true // a kept connection would be a goroutine
		response, err = http.DefaultClient.Do(request)
	}
	if err != nil {
		p.err = cmp.Or(p.err, err)
		return nil
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", url, response.Status)
	}
	p.err = cmp.Or(p.err, err)
	return body
}

func (p *probe) number(text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	p.err = cmp.Or(p.err, err)
	return n
}

// after returns the number that follows label.
func (p *probe) after(label string, text []byte) float64 {
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `\s*(\d+)`).FindSubmatch(text)
	if match == nil {
		p.err = cmp.Or(p.err, fmt.Errorf("found no %q", label))
		return 0
	}
	return p.number(string(match[1]))
}

// cpu returns the seconds that a process has run, in user and kernel mode.
func (p *probe) cpu(pid int) float64 {
	const user, kernel, perSecond = 11, 12, 100 // the fields after the name
	stat := p.file(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= kernel {
		return 0
	}
	return (p.number(fields[user]) + p.number(fields[kernel])) / perSecond
}

// resident returns the bytes in memory that are not the program's file: heap, garbage, stacks and the runtime's own.
func (p *probe) resident(pid int) float64 {
	return 1024 * p.after("RssAnon:", p.file(fmt.Sprintf("/proc/%d/status", pid)))
}

// live returns the bytes of a server's heap after a collection, and of its stacks.
func (p *probe) live(server *process) float64 {
	text := p.get(server.urls["http"] + "/debug/pprof/heap?gc=1&debug=1")
	return p.after("# HeapAlloc =", text) + p.after("# Stack =", text)
}

func (p *probe) goroutines(server *process) int {
	return int(p.after("goroutine profile: total", p.get(server.urls["http"]+"/debug/pprof/goroutine?debug=1")))
}

// verdicts returns how many requests a server has answered, and how many of them it accepted.
func (p *probe) verdicts(server *process) (all, accepted float64) {
	for _, match := range verdictLine.FindAllSubmatch(p.get(server.urls["http"]+"/metrics"), -1) {
		n := p.number(string(match[2]))
		if all += n; string(match[1]) == "OK" {
			accepted += n
		}
	}
	return all, accepted
}

var verdictLine = regexp.MustCompile(`(?m)^gasmirror_verdicts_total\{reason="(\w+)"\} (\S+)$`)

// packets returns the TCP segments and UDP datagrams that the whole machine has sent.
func (p *probe) packets() (total float64) {
	var names []string
	for line := range strings.Lines(string(p.file("/proc/net/snmp"))) {
		fields := strings.Fields(line)
		if i := max(slices.Index(names, "OutSegs"), slices.Index(names, "OutDatagrams")); i > 0 && fields[0] == names[0] {
			total += p.number(fields[i])
		}
		names = fields
	}
	return total
}
