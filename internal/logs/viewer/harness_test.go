package viewer

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// document is a report, read as the page reads it.
type document struct {
	html         string
	room         Room
	summary      Summary
	segments     []Segment
	explanations Batch
	unpacked     strings.Builder
}

var dataElement = regexp.MustCompile(`<script type="(?:text/plain|application/json)" (?:id|class)="(\w+)"(?: data-from="(\d+)" data-to="(\d+)")?>([^<]*)</script>`)

func reportOf(t *testing.T, log []byte, options ReportOptions) (*document, error) {
	t.Helper()
	var out strings.Builder
	err := Report(t.Context(), &out, bytes.NewReader(log), options)
	d := &document{html: out.String(), explanations: Batch{}}
	for _, m := range dataElement.FindAllStringSubmatch(d.html, -1) {
		from, _ := strconv.ParseInt(m[2], 10, 64)
		to, _ := strconv.ParseInt(m[3], 10, 64)
		switch m[1] {
		case "room":
			require.NoError(t, json.Unmarshal([]byte(m[4]), &d.room))
		case "summary":
			require.NoError(t, json.Unmarshal([]byte(m[4]), &d.summary))
		case "segment":
			var s Segment
			d.unpack(t, m[4], &s)
			require.Equal(t, []int64{s.From, s.To}, []int64{from, to})
			d.segments = append(d.segments, s)
		case "explanations":
			var batch Batch
			d.unpack(t, m[4], &batch)
			for guid, e := range batch {
				require.True(t, from <= e.Tick && e.Tick < to)
				d.explanations[guid] = e
			}
		}
	}
	return d, err
}

func (d *document) unpack(t *testing.T, text string, into any) {
	t.Helper()
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	require.NoError(t, err)
	var data bytes.Buffer
	_, err = data.ReadFrom(unzipped)
	require.NoError(t, err)
	d.unpacked.Write(data.Bytes())
	require.NoError(t, json.Unmarshal(data.Bytes(), into))
}

// at returns x, z and the yaw.
func (p Path) at(tick int64) (place [3]float64) {
	var now int64
	for i := 0; i < len(p) && now+p[i] <= tick; i += 5 {
		now += p[i]
		place = [3]float64{place[0] + float64(p[i+1])/100, place[1] + float64(p[i+3])/100, place[2] + float64(p[i+4])}
	}
	return place
}

func valueAt(pairs []float64, offset int64) (value float64) {
	for i := 0; i < len(pairs) && pairs[i] <= float64(offset); i += 2 {
		value = pairs[i+1]
	}
	return value
}
