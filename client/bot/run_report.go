package bot

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

// Report is the outcome of a [Run]. It belongs to the caller.
type Report struct {
	// Bots is how many were asked for.
	Bots         int `json:"bots"`
	Joined       int `json:"joined"`
	JoinFailures int `json:"joinFailures"`
	// Seconds is the longest that any bot played.
	Seconds float64 `json:"seconds"`

	// Requested is the sum of Accepted, Rejected and Unanswered.
	Requested int `json:"requested"`
	Accepted  int `json:"accepted"`
	// Rejected counts by the name of the [gas.Reason]. It is never nil.
	Rejected   map[string]int `json:"rejected"`
	Unanswered int            `json:"unanswered"`
	// Corrections counts the [gas.Correction] events of all bots.
	Corrections int `json:"corrections"`

	// Diverged counts the bots whose state differed from their last snapshot, and
	// Unchecked those that stayed connected but did not get it in time.
	Diverged    int `json:"diverged"`
	Unchecked   int `json:"unchecked"`
	Disconnects int `json:"disconnects"`
	// Reconnects counts the times that a bot lost its connection and resumed, which is no fault.
	Reconnects int `json:"reconnects"`
	// Ended counts the bots whose room came to its normal end, which is no fault either.
	Ended int `json:"ended"`

	// Matches has those that ended, in order, and then those that the bots left unfinished. It is never nil.
	Matches []Match `json:"matches"`

	VerdictMillis  Latency `json:"verdictMs"`
	BytesPerSecond Traffic `json:"bytesPerSecond"`

	// FirstError is the first fault or difference in words, or "".
	FirstError string `json:"firstError"`
}

// Latency is the time from a request to the frame that shows its verdict, in milliseconds.
type Latency struct {
	Median int `json:"median"`
	P99    int `json:"p99"`
}

// Traffic is the mean client's bytes a second during play, without joining and
// the last check. Its fields count what those of [client.Stats] do.
type Traffic struct {
	AbilityReceived float64 `json:"abilityReceived"`
	AbilitySent     float64 `json:"abilitySent"`
	Received        float64 `json:"received"`
	Sent            float64 `json:"sent"`
}

// OK reports whether no bot failed to join, lost its connection, missed a
// verdict or failed its check. Rejections and corrections are part of play.
func (r Report) OK() bool {
	return r.JoinFailures+r.Disconnects+r.Unanswered+r.Diverged+r.Unchecked == 0
}

// tally gathers a report from many goroutines.
type tally struct {
	mu     sync.Mutex
	report Report
	// latencies counts verdicts by whole milliseconds, so that a long run takes no more memory than a short one.
	latencies map[int]int
	bytes     client.Stats
	played    time.Duration // by all bots together
	matches   map[matchKey]bool
}

func newTally(bots int) *tally {
	return &tally{report: Report{Bots: bots, Rejected: map[string]int{}, Matches: []Match{}}, latencies: map[int]int{}, matches: map[matchKey]bool{}}
}

// add counts n more in a field of t.report.
func (t *tally) add(field *int, n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	*field += n
}

// fault counts n more in a field of t.report, and keeps the first description.
func (t *tally) fault(field *int, n, bot int, description string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	*field += n
	if t.report.FirstError == "" {
		t.report.FirstError = fmt.Sprintf("bot %d: %s", bot+1, description)
	}
}

func (t *tally) verdict(ev *gas.Event, latency time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ev.Kind == gas.Accepted {
		t.report.Accepted++
	} else {
		t.report.Rejected[ev.Reason.String()]++
	}
	t.latencies[int(latency.Round(time.Millisecond).Milliseconds())]++
}

func (t *tally) traffic(before, after client.Stats, played time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes.AbilityReceived += after.AbilityReceived - before.AbilityReceived
	t.bytes.AbilitySent += after.AbilitySent - before.AbilitySent
	t.bytes.Received += after.Received - before.Received
	t.bytes.Sent += after.Sent - before.Sent
	t.played += played
	t.report.Seconds = max(t.report.Seconds, float64(played.Milliseconds())/1000)
}

func (t *tally) snapshot() Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.report
	r.Rejected, r.Matches = maps.Clone(r.Rejected), slices.Clone(r.Matches)
	r.VerdictMillis = Latency{Median: percentile(t.latencies, 50), P99: percentile(t.latencies, 99)}
	if t.played > 0 {
		rate := func(bytes int64) float64 { return math.Round(float64(bytes)/t.played.Seconds()*10) / 10 }
		r.BytesPerSecond = Traffic{
			AbilityReceived: rate(t.bytes.AbilityReceived), AbilitySent: rate(t.bytes.AbilitySent),
			Received: rate(t.bytes.Received), Sent: rate(t.bytes.Sent),
		}
	}
	return r
}

// percentile returns the least value that the given share of the counted values do not exceed, or 0 for none.
func percentile(counts map[int]int, percent int) int {
	total, seen := 0, 0
	for _, n := range counts {
		total += n
	}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		if seen += counts[value]; seen*100 >= total*percent {
			return value
		}
	}
	return 0
}
