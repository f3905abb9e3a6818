package logfile_test

import (
	"bytes"
	"compress/flate"
	"io"
	"testing"
	"time"

	fastflate "github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
)

// chunks returns the bodies of a simulated room's log.
func chunks(b *testing.B) (bodies [][]byte) {
	r, err := logfile.NewReader(bytes.NewReader(simlog.Moba(b, 1, time.Minute)))
	require.NoError(b, err)
	for {
		c, err := r.Next()
		if err != nil {
			require.Equal(b, io.EOF, err)
			return bodies
		}
		bodies = append(bodies, bytes.Clone(c.Body))
	}
}

type deflater interface {
	io.WriteCloser
	Reset(io.Writer)
}

// BenchmarkCompressors packs one chunk at a time, with no history. "log" is our choice, with its headers and checksums.
func BenchmarkCompressors(b *testing.B) {
	bodies := chunks(b)
	var out bytes.Buffer
	scratch := make([]byte, 1<<20)
	deflate := func(w deflater, err error) func([]byte) {
		require.NoError(b, err)
		return func(body []byte) {
			w.Reset(&out)
			_, _ = w.Write(body)
			w.Close()
		}
	}
	zstandard := func(level zstd.EncoderLevel) func([]byte) {
		z, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
		require.NoError(b, err)
		return func(body []byte) { out.Write(z.EncodeAll(body, scratch[:0])) }
	}
	log := logfile.NewWriter(&out, nil, 1)
	for _, c := range []struct {
		name string
		pack func([]byte)
	}{
		{"log", func(body []byte) { log.Append(0, true, body) }},
		{"zstd-fastest", zstandard(zstd.SpeedFastest)},
		{"zstd-default", zstandard(zstd.SpeedDefault)},
		{"flate-1", deflate(fastflate.NewWriter(nil, 1))},
		{"standard-flate-1", deflate(flate.NewWriter(nil, 1))},
		{"standard-flate-6", deflate(flate.NewWriter(nil, 6))},
	} {
		b.Run(c.name, func(b *testing.B) {
			raw, packed := 0, 0
			for i := 0; b.Loop(); i++ {
				out.Reset()
				body := bodies[i%len(bodies)]
				c.pack(body)
				raw, packed = raw+len(body), packed+out.Len()
			}
			b.ReportMetric(float64(raw)/float64(b.N), "raw-B/op")
			b.ReportMetric(float64(packed)/float64(raw), "packed/raw")
		})
	}
}
