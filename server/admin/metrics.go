package admin

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// metrics has a registry of its own, so that a program may run several servers.
func metrics(s *server.Server) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { scrape(out).collect(s) }),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// scrape takes one reading of the metrics. No label's value comes from a client or a game, so their number is fixed.
type scrape chan<- prometheus.Metric

func (out scrape) collect(s *server.Server) {
	status, counters := s.Status(), tally.Of(s)
	var logs logfile.Stats
	if counters.Logs != nil {
		logs = counters.Logs.Stats()
	}
	draining := 0
	if status.Draining {
		draining = 1
	}
	out.gauge("connections", "Open connections, with or without a player.", status.Connections)
	out.gauge("players", "Players in rooms, including those who may still resume.", status.Players)
	out.gauge("rooms", "Open rooms.", status.Rooms)
	out.gauge("stalled_rooms", "Rooms that have not finished a tick for 10 seconds.", len(status.Stalled))
	out.gauge("draining", "1 once the server takes no new players.", draining)

	out.counter("connections_accepted_total", "Connections that finished their transport's handshake.", counters.Opened.Load())
	out.counter("rooms_ended_total", "Rooms that have ended, for any reason.", counters.RoomsEnded.Load())
	out.counter("rooms_failed_total", "Rooms that a panic ended.", counters.RoomsFailed.Load())
	out.counter("late_ticks_total", "Ticks that began a whole tick or more after they were due.", counters.LateTicks.Load())
	out.counter("received_bytes_total", "Bytes from clients, without the transport's framing.", counters.Received.Load())
	out.counter("sent_bytes_total", "Bytes to clients, without the transport's framing.", counters.Sent.Load())
	out.counter("log_gaps_total", "Gaps in the ability logs.", uint64(logs.Gaps))
	out.counter("log_lost_ticks_total", "Ticks missing from the ability logs.", uint64(logs.LostTicks))
	out.counters("verdicts_total", "Answers to requests for abilities. OK is an acceptance.", "reason", counters.VerdictsByName())
	out.counters("drops_total", "Clients that were refused, dropped or lost.", "kind", counters.DropsByName())
	out.counters("limits_exceeded_total", "Times that a client went past a limit.", "limit", counters.LimitsByName())

	buckets, count := map[float64]uint64{}, uint64(0)
	for i := range counters.Ticks {
		count += counters.Ticks[i].Load()
		if i < len(tally.TickBounds) {
			buckets[tally.TickBounds[i].Seconds()] = count
		}
	}
	seconds := time.Duration(counters.TickTime.Load()).Seconds()
	out <- prometheus.MustNewConstHistogram(describe("tick_seconds", "How long one tick of one room took."), count, seconds, buckets)
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("gasmirror_"+name, help, labels, nil)
}

func (out scrape) gauge(name, help string, value int) {
	out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, float64(value))
}

func (out scrape) counter(name, help string, value uint64) {
	out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.CounterValue, float64(value))
}

func (out scrape) counters(name, help, label string, values map[string]uint64) {
	desc := describe(name, help, label)
	for key, value := range values {
		out <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), key)
	}
}
